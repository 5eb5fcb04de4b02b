import { stripVTControlCharacters } from "node:util";
import type { Page } from "playwright-core";
import type * as z from "zod";
import { sentence } from "../../src/messages/index.ts";
import { Failure, messageOf } from "../../src/platform/errors.ts";
import { paged } from "../kit/paging.ts";
import { type CallContext, defineTool, type Tool, type ToolOutput } from "../kit/tool.ts";
import { Session } from "./session.ts";
import { fileOf, judgeSite, siteOf } from "./sites.ts";
import { snapshot } from "./snapshot.ts";

/** Some of Playwright's calls have no timeout, and a script that never ends would hold them for ever. */
const UNRESPONSIVE_SECONDS = 20;

let session: Session | undefined;
let queue: Promise<unknown> = Promise.resolve();

export async function closeBrowser(): Promise<void> {
  await session?.close();
}

/** The browser as one tool call uses it, with that call's rules, signal and settings. */
export interface Driver {
  call: CallContext;
  /** The running browser. Throws where there is none. */
  session(): Session;
  start(): Promise<Session>;
  /** Applies the rules to doing `what` on a site, by default that of the current page. */
  authorize(what: string, url?: URL): Promise<void>;
  /** Gives up on a page that has stopped responding, and closes its tab. */
  guarded<T>(work: (page: Page) => Promise<T>, seconds?: number): Promise<T>;
  /** The current page's heading line, and its snapshot or other text. */
  view(offset?: number, content?: (page: Page) => Promise<string>): Promise<string>;
}

function driverFor(call: CallContext, tool: Pick<Tool, "name" | "group">): Driver {
  const driver: Driver = {
    call,
    session() {
      if (!session || session.closed) throw new Failure("browser.no_page");
      session.follow(call);
      return session;
    },
    async start() {
      if (!session || session.closed) session = await Session.start(call);
      return driver.session();
    },
    async authorize(what, url = new URL(driver.session().page.url())) {
      const { subject } = judgeSite(url, tool.name, tool.group, call.policy);
      const title = sentence("browser.ask_use", { site: siteOf(url) });
      const describe = () => ({ title, preview: `${what}\n${url.href}`, format: "text" as const });
      await call.authorize({ subjects: [subject], describe });
    },
    async guarded(work, seconds = call.config.browser.timeout * 3) {
      const { page } = driver.session();
      const { promise: stuck, reject } = Promise.withResolvers<never>();
      const timer = setTimeout(
        () => {
          reject(new Failure("browser.page_unresponsive"));
          page.close().catch(() => {});
        },
        (seconds + UNRESPONSIVE_SECONDS) * 1000,
      );
      return Promise.race([work(page), stuck]).finally(() => clearTimeout(timer));
    },
    async view(offset, content = snapshot) {
      const running = driver.session();
      if (!running.current) return "No tab is open.";
      const url = new URL(running.page.url());
      // The rules may have changed since the page was loaded.
      if ((fileOf(url, call.project) || url.hostname) && running.gate.verdict(url) === "deny") {
        throw new Failure("browser.site_denied", { address: url.href });
      }
      return driver.guarded(async (page) => `${await running.header()}\n${paged(await content(page), offset)}`, 0);
    },
  };
  return driver;
}

/** Playwright's message, with the end of its log of what it waited for. */
function playwrightFailure(error: unknown): Failure {
  const [message = "", log = ""] = stripVTControlCharacters(messageOf(error)).split("\nCall log:\n");
  const steps = log.split("\n").map((line) => line.replace(/^[\s-]*(\d+ × )?/, ""));
  const telling = new Set(
    steps.filter(
      (step) =>
        step && !/^(waiting \d+ms|waiting for getBy|navigating|retrying|attempting|(done )?scrolling)/.test(step),
    ),
  );
  const reason = message.replace(/^\w+\.\w+: (Error: )?/, "");
  return new Failure("browser.action_failed", { reason, steps: [...telling].slice(-4) });
}

/** A failure as a result. Unlike a thrown one, it can carry the page's snapshot and the session's notes. */
export function failedWith(failure: Failure, page?: string): ToolOutput {
  const text = page === undefined ? failure.message : `${failure.message}\n${page}`;
  return { text, isError: true, details: { error: failure.toJSON() } };
}

/** Calls run one at a time, since they share the current tab. A result begins with any dialogs and blocked requests. */
export function browserTool<Input extends z.ZodObject>(
  tool: Omit<Tool<Input>, "run" | "authorizes">,
  run: (args: z.output<Input>, driver: Driver) => Promise<string | ToolOutput>,
): Tool {
  const attempt = async (args: z.output<Input>, call: CallContext): Promise<ToolOutput> => {
    call.signal.throwIfAborted();
    const output = await run(args, driverFor(call, tool)).catch((error) => {
      if (error instanceof Failure) throw error;
      return failedWith(playwrightFailure(error));
    });
    const result = typeof output === "string" ? { text: output } : output;
    return { ...result, text: [...(session?.takeNotes() ?? []), result.text].join("\n") };
  };
  return defineTool({
    ...tool,
    authorizes: true,
    run(args, call) {
      const turn = queue.then(() => attempt(args, call));
      queue = turn.catch(() => {});
      return turn;
    },
  });
}
