import { join } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import type { Desktop } from "../../src/desktop/types.ts";
import { open } from "../../src/desktop/x11/index.ts";
import { type DisplayOptions, openDisplay, type TestDisplay, until } from "../support/display.ts";

export const BUDGET = { ms: 20_000, nodes: 2000 };
export const centreOf = ({ box }) => ({ x: box.x + (box.width >> 1), y: box.y + (box.height >> 1) });

/** A display and a Desktop on it for one suite. The programs that its functions open end with the test. */
export function useDisplay(options?: DisplayOptions) {
  async function inFront(program, title) {
    onTestFinished(async () => {
      await program.kill();
      await until("its window to go", () => !on.desktop.windows().some((window) => window.title === title));
    });
    const window = await until(`${title} to have the keyboard`, () => {
      const focused = on.desktop.focused();
      return focused?.title.startsWith(title) && focused;
    });
    return { ...program, window };
  }
  const on = {
    display: undefined as TestDisplay,
    desktop: undefined as Desktop,
    form: async (title = "Order form") => inFront(await on.display.openForm(title), title),
    program: async (title, command, ...args) => inFront(await on.display.start(command, args), title),
    events: (title = "events") =>
      on.program(title, "/usr/bin/python3", join(import.meta.dirname, "fixtures/events.py"), title),
    /** Waits for a node of a window's tree. */
    node: (window, wanted) =>
      until("a node", async () => {
        // A window may still be growing when it first has the keyboard.
        const now = on.desktop.windows().find(({ id }) => id === window.id) ?? window;
        return (await on.desktop.tree(now, BUDGET))?.nodes.find((node) => wanted(node));
      }),
    click(target) {
      on.desktop.movePointer(centreOf(target));
      on.desktop.click("left");
    },
    popup: () => until("a popup", () => [on.desktop.focused()].find((window) => window?.kind === "popup")),
  };
  beforeAll(async () => {
    on.display = await openDisplay(options);
    on.desktop = open(on.display.env);
  }, 60_000);
  afterAll(async () => {
    on.desktop.close();
    await on.display.close();
  });
  return on;
}
