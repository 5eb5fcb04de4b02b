import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import * as z from "zod";
import { sentence } from "../../src/messages/index.ts";
import { Failure, messageOf } from "../../src/platform/errors.ts";
import { browserTool, type Driver } from "./driver.ts";
import { addressOf, fileOf, isFolder } from "./sites.ts";
import { choose, chordsOf, locate, type Target, targetShape } from "./targets.ts";

const ERROR_PAGE_MS = 5000;

const dialog = z.string().optional().describe("Accept a confirm or prompt dialog, with this text");

/** Asks, acts, lets the page settle and shows it. */
async function act(driver: Driver, what: string, action: (page: Page) => Promise<unknown>, answer?: string) {
  const session = driver.session();
  const { page } = session;
  const address = page.url();
  await driver.authorize(what);
  if (session.page !== page || page.url() !== address) throw new Failure("browser.page_changed");
  session.dialogAnswer = answer;
  try {
    await driver.guarded(action);
    await session.settle(driver.call.signal);
  } finally {
    session.dialogAnswer = undefined;
  }
  return driver.view();
}

function find(driver: Driver, target: Target) {
  return driver.guarded((page) => locate(page, target, driver.call.signal));
}

async function load(page: Page, url: URL, signal: AbortSignal) {
  const options = { waitUntil: "domcontentloaded", signal } as const;
  const navigated = Promise.withResolvers<unknown>();
  page.once("framenavigated", navigated.resolve);
  try {
    // Going to the same address with a #fragment would not load the page again.
    return await (url.hash && page.url() === url.href ? page.reload(options) : page.goto(url.href, options));
  } catch (error) {
    // The browser's error page follows a moment later, and would interrupt the next call.
    if (/net::ERR_(?!ABORTED)/.test(messageOf(error))) await Promise.race([navigated.promise, sleep(ERROR_PAGE_MS)]);
    throw error;
  } finally {
    page.off("framenavigated", navigated.resolve);
  }
}

const open = browserTool(
  {
    name: "open",
    description: "Opens a URL or a local file, or reloads it, and gives the page's snapshot.",
    group: "execute",
    kind: "browse",
    input: z.object({ url: z.string().min(1).max(8000), new_tab: z.boolean().optional() }),
  },
  async ({ url: given, new_tab }, driver) => {
    const { call } = driver;
    const url = addressOf(given, call.project);
    const path = fileOf(url, call.project);
    if (path) {
      const describe = () => ({ title: sentence("browser.ask_read_file"), preview: path, format: "text" as const });
      await call.authorize({ group: "read", subjects: [{ kind: "path", path }], describe });
      if (isFolder(path)) throw new Failure("browser.is_folder", { path });
    }
    await driver.authorize(sentence("browser.ask_open"), url);
    const session = await driver.start();
    session.gate.admit(url);
    if (!session.current || (new_tab && session.page.url() !== "about:blank")) await session.addTab();
    const response = await driver.guarded((page) => load(page, url, call.signal));
    await session.settle(call.signal);
    const status = response?.status() ?? 0;
    return `${status >= 400 ? `HTTP status ${status}\n` : ""}${await driver.view()}`;
  },
);

const click = browserTool(
  {
    name: "click",
    description: "Clicks an element once it is visible, still and enabled.",
    group: "execute",
    kind: "browse",
    input: z.object({ ...targetShape, action: z.enum(["click", "double", "right", "hover"]).optional(), dialog }),
  },
  async ({ action = "click", dialog, ...target }, driver) => {
    const { element, label } = await find(driver, target);
    const { signal } = driver.call;
    const options = {
      signal,
      button: action === "right" ? "right" : "left",
      clickCount: action === "double" ? 2 : 1,
    } as const;
    const what = sentence("browser.ask_click", { way: action, label, acceptsDialog: dialog !== undefined });
    return act(driver, what, () => (action === "hover" ? element.hover({ signal }) : element.click(options)), dialog);
  },
);

const type = browserTool(
  {
    name: "type",
    description: "Replaces a field's content with `text`. `submit` then presses Enter.",
    group: "execute",
    kind: "browse",
    input: z.object({ ...targetShape, text: z.string().max(100_000), submit: z.boolean().optional() }),
  },
  async ({ text, submit, ...target }, driver) => {
    const { element, label } = await find(driver, target);
    const { signal } = driver.call;
    return act(driver, sentence("browser.ask_type", { text, label, submit }), async () => {
      await element.fill(text, { signal });
      if (submit) await element.press("Enter", { signal });
    });
  },
);

const select = browserTool(
  {
    name: "select",
    description: "Chooses an option of a list by its text or value. Give an array for several.",
    group: "execute",
    kind: "browse",
    input: z.object({ ...targetShape, value: z.union([z.string(), z.array(z.string()).max(200)]) }),
  },
  async ({ value, ...target }, driver) => {
    const { element, label } = await find(driver, target);
    return act(driver, sentence("browser.ask_choose", { value, label }), () =>
      choose(element, [value].flat(), driver.call.signal),
    );
  },
);

const key = browserTool(
  {
    name: "key",
    description: "Presses keys in the focused element, with spaces between chords: `Ctrl+A Delete`.",
    group: "execute",
    kind: "browse",
    input: z.object({ keys: z.string().trim().min(1).max(500), dialog }),
  },
  ({ keys, dialog }, driver) => {
    const press = async (page: Page): Promise<void> => {
      for (const chord of chordsOf(keys)) await page.keyboard.press(chord);
    };
    return act(driver, sentence("browser.ask_press", { keys, acceptsDialog: dialog !== undefined }), press, dialog);
  },
);

const back = browserTool(
  { name: "back", description: "Goes back one page.", group: "execute", kind: "browse", input: z.object({}) },
  (_, driver) =>
    act(driver, sentence("browser.ask_go_back"), (page) =>
      page.goBack({ waitUntil: "domcontentloaded", signal: driver.call.signal }),
    ),
);

export const ACTIONS = [open, click, type, select, key, back];
