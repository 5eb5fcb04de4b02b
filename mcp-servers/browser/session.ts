import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Dialog, Page, Request } from "playwright-core";
import { Failure } from "../../src/platform/errors.ts";
import { oneLine, plural } from "../../src/platform/text.ts";
import type { CallContext } from "../kit/tool.ts";
import { guard, launch } from "./launch.ts";
import { Gate } from "./sites.ts";

const MAX_LOGGED = 200;
const MAX_NOTES = 8;
const QUIET_MS = 100;
const SETTLE_MS = 2000;

export interface Tab {
  id: number;
  page: Page;
  /** The console's messages since the page was loaded. */
  log: { level: string; text: string }[];
}

/** A running browser and its tabs. */
export class Session {
  readonly gate: Gate;
  readonly tabs: Tab[] = [];
  current: Tab | undefined;
  closed = false;
  /** What the next confirm or prompt dialog is answered with. Unset, it is dismissed. */
  dialogAnswer: string | undefined;
  readonly #context: BrowserContext;
  readonly #notes = new Set<string>();
  readonly #loading = new Set<Request>();
  #lastId = 0;

  private constructor(context: BrowserContext, gate: Gate) {
    this.#context = context;
    this.gate = gate;
    for (const page of context.pages()) this.#adopt(page);
    context.on("page", (page) => this.#adopt(page));
    context.on("close", () => {
      this.closed = true;
    });
    context.on("request", (request) => {
      if (/^(document|fetch|xhr)$/.test(request.resourceType())) this.#loading.add(request);
    });
    context.on("requestfinished", (request) => this.#loading.delete(request));
    context.on("requestfailed", (request) => this.#loading.delete(request));
  }

  static async start(call: CallContext): Promise<Session> {
    const context = await launch(call.config, call.home);
    const session = new Session(context, new Gate(call));
    try {
      await guard(context, session.gate, (text) => session.#note(text));
      return session;
    } catch (error) {
      await context.close();
      throw error;
    }
  }

  /** Each call brings the rules and settings as they are now. */
  follow(call: CallContext): void {
    this.gate.rules = call;
    this.#context.setDefaultTimeout(call.config.browser.timeout * 1000);
    this.#context.setDefaultNavigationTimeout(call.config.browser.timeout * 3000);
  }

  get page(): Page {
    if (!this.current) throw new Failure("browser.no_page");
    return this.current.page;
  }

  async addTab(): Promise<void> {
    await this.#context.newPage();
  }

  /** Waits briefly for what an action set off: a new page, or requests for data. A page that never rests is no error. */
  async settle(signal: AbortSignal): Promise<void> {
    const deadline = Date.now() + SETTLE_MS;
    for (let quiet = 0; quiet < 2 && Date.now() < deadline; quiet = this.#loading.size > 0 ? 0 : quiet + 1) {
      await sleep(QUIET_MS / 2, undefined, { signal });
    }
    this.#loading.clear();
    await this.current?.page.waitForLoadState("load", { timeout: SETTLE_MS, signal }).catch(() => {});
  }

  /** The dialogs, downloads and blocked requests since the last call, which a snapshot would not show. */
  takeNotes(): string[] {
    const notes = [...this.#notes];
    this.#notes.clear();
    return notes;
  }

  async header(): Promise<string> {
    const errors = this.current?.log.filter(({ level }) => level === "error").length;
    const title = JSON.stringify(oneLine(await this.page.title(), 200));
    const tab = this.tabs.length > 1 ? ` tab=${this.current?.id} (${this.tabs.length} open)` : "";
    return `page ${title} ${oneLine(this.page.url(), 300)}${tab}${errors ? ` (${plural(errors, "console error")})` : ""}`;
  }

  close(): Promise<void> {
    return this.#context.close();
  }

  #note(text: string): void {
    if (this.#notes.size < MAX_NOTES) this.#notes.add(oneLine(text, 2000));
  }

  #adopt(page: Page): void {
    const tab: Tab = { id: ++this.#lastId, page, log: [] };
    const log = (level: string, text: string): void => {
      if (tab.log.push({ level, text: oneLine(text, 1000) }) > MAX_LOGGED) tab.log.shift();
    };
    this.tabs.push(tab);
    this.current = tab;
    page.on("response", (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) tab.log = [];
    });
    page.on("console", (message) => {
      const { url, lineNumber } = message.location();
      if (!url.endsWith("/favicon.ico"))
        log(message.type(), `${message.text()}${url && ` (${url}:${lineNumber + 1})`}`);
    });
    page.on("pageerror", (error) => log("error", `Uncaught ${error.stack?.split("\n", 3).join(" ") || error.message}`));
    page.on("dialog", (dialog) => this.#answer(dialog).catch(() => {}));
    page.on("download", (download) => this.#note(`A download of ${download.suggestedFilename()} was refused.`));
    page.on("filechooser", () => this.#note("The page asked for a file. Uploading is not supported."));
    page.on("crash", () => page.close().catch(() => {}));
    page.on("close", () => {
      this.tabs.splice(this.tabs.indexOf(tab), 1);
      if (this.current === tab) this.current = this.tabs.at(-1);
    });
  }

  #answer(dialog: Dialog): Promise<void> {
    const asks = dialog.type() === "confirm" || dialog.type() === "prompt";
    const accept = !asks || this.dialogAnswer !== undefined;
    const outcome = accept ? "accepted" : "dismissed. To accept it, repeat the action with `dialog`";
    this.#note(`The page's ${dialog.type()} dialog ${JSON.stringify(dialog.message())} was ${outcome}.`);
    return accept ? dialog.accept(this.dialogAnswer) : dialog.dismiss();
  }
}
