import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import * as z from "zod";
import { sentence } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";
import { oneLine } from "../../src/platform/text.ts";
import { offsetArgument } from "../kit/paging.ts";
import { browserTool, failedWith } from "./driver.ts";
import { readableText } from "./snapshot.ts";

const MAX_SHOT_SIDE = 6000;

const snapshot = browserTool(
  {
    name: "snapshot",
    description: "The page's elements, with refs.",
    group: "read",
    kind: "browse",
    input: z.object({ offset: offsetArgument }),
  },
  async ({ offset }, driver) => {
    await driver.authorize(sentence("browser.ask_read_page"));
    return driver.view(offset);
  },
);

const text = browserTool(
  {
    name: "text",
    description: "The page as readable text.",
    group: "read",
    kind: "browse",
    input: z.object({ offset: offsetArgument }),
  },
  async ({ offset }, driver) => {
    await driver.authorize(sentence("browser.ask_read_page"));
    return driver.view(offset, readableText);
  },
);

const wait = browserTool(
  {
    name: "wait",
    description: "Waits until `text` is visible on the page, or with `gone` until it is not. `timeout` is in seconds.",
    group: "read",
    kind: "browse",
    input: z.object({
      text: z.string().min(1).max(2000),
      gone: z.boolean().optional(),
      timeout: z.number().positive().max(600).optional(),
    }),
  },
  async ({ text, gone, timeout }, driver) => {
    await driver.authorize(sentence("browser.ask_read_page"));
    const { config, signal, progress } = driver.call;
    const seconds = timeout ?? config.browser.timeout;
    const deadline = Date.now() + seconds * 1000;
    const seen = async (page: Page): Promise<boolean> => {
      // A frame that is navigating has nothing to count yet.
      const counts = page.frames().map((frame) =>
        frame
          .getByText(text)
          .filter({ visible: true })
          .count()
          .catch(() => 0),
      );
      return (await Promise.all(counts)).some(Boolean);
    };
    for (let round = 0; (await driver.guarded(seen, 0)) === Boolean(gone); round++) {
      if (Date.now() > deadline) {
        const code = gone ? "browser.text_never_left" : "browser.text_never_came";
        return failedWith(new Failure(code, { text, seconds }), await driver.view());
      }
      if (round % 50 === 49) progress(sentence("browser.waiting", { text }));
      await sleep(100, undefined, { signal });
    }
    return driver.view();
  },
);

const screenshot = browserTool(
  {
    name: "screenshot",
    description: "An image of the visible part of the page, or of the whole page.",
    group: "read",
    kind: "browse",
    input: z.object({ full_page: z.boolean().optional() }),
  },
  async ({ full_page }, driver) => {
    await driver.authorize(sentence("browser.ask_screenshot"));
    const text = await driver.view(1, async () => "");
    const clip = full_page ? { x: 0, y: 0, width: MAX_SHOT_SIDE, height: MAX_SHOT_SIDE } : undefined;
    const image = await driver.guarded((page) =>
      page.screenshot({ fullPage: full_page, clip, signal: driver.call.signal }),
    );
    return { text: text.trimEnd(), images: [{ data: image.toString("base64"), mimeType: "image/png" }] };
  },
);

const consoleTool = browserTool(
  {
    name: "console",
    description: "The page's errors, failed requests and warnings since it loaded. `all` adds its other messages.",
    group: "read",
    kind: "browse",
    input: z.object({ all: z.boolean().optional(), offset: offsetArgument }),
  },
  async ({ all, offset }, driver) => {
    await driver.authorize(sentence("browser.ask_read_console"));
    const entries = driver.session().current?.log.filter(({ level }) => all || /^(error|warning|assert)$/.test(level));
    const lines = entries?.map(({ level, text }) => `${level}: ${text}`).join("\n");
    return driver.view(offset, async () => lines || `No console ${all ? "messages" : "errors"}.`);
  },
);

const tabs = browserTool(
  {
    name: "tabs",
    description: "Lists the tabs. `select` switches to one, `close` closes one.",
    group: "read",
    kind: "browse",
    input: z.object({ select: z.int().optional(), close: z.int().optional() }),
  },
  async ({ select, close }, driver) => {
    driver.call.markAuthorized(); // The tabs belong to no one site, and `view` applies the rules to what it shows.
    const session = driver.session();
    const tabOf = (id: number) => {
      const tab = session.tabs.find((one) => one.id === id);
      if (!tab) throw new Failure("browser.no_such_tab", { id, tabs: session.tabs.map((one) => one.id) });
      return tab;
    };
    if (close !== undefined) await tabOf(close).page.close();
    if (select !== undefined) {
      session.current = tabOf(select);
      await session.page.bringToFront();
      return driver.view();
    }
    if (!session.current) return "No tab is open.";
    const lines = session.tabs.map(async ({ id, page }) => {
      const title = JSON.stringify(oneLine(await page.title(), 200));
      return `tab ${id} ${title} ${oneLine(page.url(), 300)}${page === session.page ? " current" : ""}`;
    });
    return (await driver.guarded(() => Promise.all(lines), 0)).join("\n");
  },
);

export const VIEWS = [snapshot, text, wait, screenshot, consoleTool, tabs];
