// The Win32 Desktop in node.exe under Wine, at 150 %, with a window of our own as the other program.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import type { Window } from "../../src/desktop/types.ts";
import type { Point } from "../../src/platform/pixels.ts";
import { until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import {
  openWineDesktop,
  remoteDesktop,
  startScript,
  WINE_DESKTOP_PACKAGES,
  type WineDesktop,
} from "./win32-support.ts";

describeWith(WINE_DESKTOP_PACKAGES, "the Windows desktop under Wine", () => {
  const TITLE = '表单 "Form"';
  const BUDGET = { ms: 20_000, nodes: 500 };
  const lines = [];
  let place: WineDesktop;
  let desktop: ReturnType<typeof remoteDesktop>;
  let child: ReturnType<typeof startScript>;
  let form: Window;
  let origin: Point;

  const titled = async (title) => (await desktop.windows()).find((window) => window.title === title);
  const blocker = () => join(place.wine.root, "blocker");
  const at = (x, y) => ({ x: origin.x + x, y: origin.y + y });
  const printed = (...expected) => expect.poll(() => lines).toEqual(expected);
  const colourAt = async (point) => [
    ...Buffer.from((await desktop.capture({ ...point, width: 1, height: 1 })).data, "base64"),
  ];
  const marked = (spot) => expect.poll(() => colourAt({ x: spot.x - 2, y: spot.y + 5 })).toEqual([255, 140, 26, 255]);

  async function tell(command) {
    child.stdin.write(`${command}\n`);
    await until(command, () => lines.includes(command === "hang" ? "hanging" : `did ${command}`));
    lines.length = 0;
  }

  async function press(...keys) {
    for (const key of keys) await desktop.key(key, true);
    for (const key of keys.toReversed()) await desktop.key(key, false);
  }

  beforeAll(async () => {
    place = await openWineDesktop(144);
    desktop = remoteDesktop(place.wine);
    child = startScript(place.wine, "win32-form.ts", [place.wine.path(blocker()), TITLE]);
    createInterface(child.stdout).on("line", (line) => lines.push(line));
    form = await until("the form", () => titled(TITLE), 120_000);
    const { box } = await until("its tree", async () => (await desktop.tree(form, BUDGET))?.nodes[0], 120_000);
    origin = { x: box.x - 10, y: box.y - 10 };
  });
  afterAll(() => place?.close());

  beforeEach(async () => {
    await desktop.focus(form);
    await expect.poll(async () => (await desktop.focused())?.id).toBe(form.id);
    lines.length = 0;
  });

  test("tells the display, the session and a window's program", async () => {
    const box = { x: 0, y: 0, width: 1600, height: 1000 };
    expect(await desktop.displays()).toEqual([{ box, scale: 1.5, primary: true }]);
    expect(await desktop.unavailable()).toBeUndefined();
    expect(form).toMatchObject({ kind: "normal", scale: 1.5, elevated: false, box: { width: 500, height: 400 } });
    expect(form.program.path).toMatch(/\\node\.exe$/);
    expect(form.program.args.at(-1)).toBe(TITLE);
  });

  test("captures true colours, and black beyond the screen", async () => {
    await expect.poll(() => colourAt(at(400, 300))).toEqual([0x10, 0x20, 0x30, 255]);
    expect(await colourAt({ x: -5, y: -5 })).toEqual([0, 0, 0, 255]);
  });

  test("clicks the very pixel, and scrolls notch by notch", async () => {
    for (const [x, y] of [
      [401, 301],
      [333, 17],
    ]) {
      await desktop.movePointer(at(x, y));
      expect(await desktop.pointer()).toEqual(at(x, y));
      await desktop.click("left");
    }
    await printed("left down 401,301", "left up 401,301", "left down 333,17", "left up 333,17");
    lines.length = 0;
    await desktop.scroll({ down: 2, right: 1 });
    await printed("wheel -120", "wheel -120", "tilt 120");
  });

  test("presses chords, with the arrows apart from the number pad", async () => {
    await press("Control", "ArrowLeft");
    await press("?");
    await printed("down 11", "down 25 extended", "up 25 extended", "up 11", "down 10", "down bf", "up bf", "up 10");
    await expect(desktop.key("Hyper", true)).rejects.toThrow("no key named Hyper");
    await expect(desktop.type("\x07")).rejects.toThrow("cannot be typed");
  });

  test("releases what is held, and nothing else", async () => {
    await desktop.movePointer(at(400, 300));
    await desktop.button("left", true);
    // Wine takes the state of the modifiers from X11 when the pointer enters, so Shift comes after that.
    await printed("left down 400,300");
    await desktop.key("Shift", true);
    await desktop.releaseAll();
    await desktop.releaseAll();
    await press("x");
    await printed("left down 400,300", "down 10", "left up 400,300", "up 10", "down 58", "up 58");
  });

  test("counts idle time from the last input", async () => {
    await expect.poll(() => desktop.idleMs()).toBeGreaterThan(300);
    const began = Date.now();
    await press("x");
    expect(await desktop.idleMs()).toBeLessThan(Date.now() - began + 50);
    await printed("down 58", "up 58");
  });

  test("knows a dialog's owner, and that the disabled owner still catches clicks", async () => {
    await tell("dialog");
    expect(await until("the dialog", () => titled("Question"))).toMatchObject({
      kind: "dialog",
      owner: form.id,
      modal: true,
    });
    expect((await desktop.windowAt(at(5, 5))).id).toBe(form.id);
    await desktop.focus(form);
    await expect.poll(async () => (await desktop.focused())?.title).toBe("Question");
    await tell("close");
  });

  test("takes a dialog with no owner for modal once its program's other windows are disabled", async () => {
    await tell("ownerless");
    expect((await until("the dialog", () => titled("Notice"))).modal).toBeUndefined();
    await tell("disable");
    expect(await titled("Notice")).toMatchObject({ kind: "dialog", modal: true });
    await tell("close");
    await desktop.focus(form);
    await expect.poll(async () => (await desktop.focused())?.title).toBe(TITLE);
  });

  test("lists a popup first, and leaves out a watermark that clicks pass through", async () => {
    await tell("popup");
    expect((await desktop.windows())[0]).toMatchObject({ kind: "popup", owner: form.id });
    expect((await desktop.windowAt({ x: 1000, y: 350 })).kind).toBe("popup");
    await tell("close");
    await tell("watermark");
    expect((await desktop.windows()).map(({ id }) => id)).toEqual([form.id]);
    expect((await desktop.windowAt({ x: 1000, y: 350 })).id).toBe(form.id);
    await tell("close");
  });

  test("reads what shows of a tree, clipped, and never a password", async () => {
    const { nodes } = await desktop.tree(form, BUDGET);
    const local = nodes.map(({ box, ...node }) => ({ ...node, at: [box.x - origin.x, box.y - origin.y, box.height] }));
    const enabled = true;
    expect(local).toEqual([
      { role: "button", name: "保存", enabled, at: [10, 10, 30] },
      { role: "button", name: "Delete", enabled: false, at: [100, 10, 30] },
      { role: "checkbox", name: "Gift wrap", enabled, checked: true, at: [10, 50, 20] },
      { role: "textbox", name: "Notes", enabled, value: "one\ntwo", focused: true, at: [10, 80, 40] },
      { role: "textbox", name: "Password", enabled, secret: true, at: [10, 130, 20] },
      { role: "menuitem", name: "Open", enabled, at: [220, 80, 20] },
      { role: "combobox", name: "Size", enabled, value: "Large", at: [220, 130, 20] },
      { role: "list", name: "Fruit", enabled, at: [10, 160, 30] },
      { role: "listitem", name: "Apple", enabled, selected: true, at: [10, 160, 20] },
      { role: "listitem", name: "Pear", enabled, at: [10, 180, 10] },
      { role: "button", name: "Send", enabled, at: [10, 250, 30] },
      { role: "textbox", name: "", enabled, value: "typed", at: [110, 250, 30] },
    ]);
    expect(await desktop.tree(form, { ...BUDGET, nodes: 3 })).toMatchObject({ nodes: { length: 3 }, isPartial: true });
  });

  /** The nodes of another of the form's trees, without the two controls that are windows. */
  async function nodesOf(tree, budget = {}) {
    await tell(tree);
    onTestFinished(() => tell("usual"));
    const { nodes, isPartial } = await desktop.tree(form, { ...BUDGET, ...budget });
    const own = nodes.filter(({ box }) => box.y < at(0, 250).y).map(({ box, enabled, ...node }) => node);
    return { nodes: own, isPartial };
  }

  test("asks one reader alone if told to, and otherwise MSAA where there is no UI Automation", async () => {
    expect(await desktop.tree(form, { ...BUDGET, reader: "uia" })).toBeUndefined();
    expect(await desktop.tree(form, { ...BUDGET, reader: "msaa" })).toMatchObject({ nodes: { length: 12 } });
    expect((await desktop.tree(form, BUDGET)).reader).toBe("msaa");
  });

  test("tells mixed, expanded and collapsed, and leaves out a value that it was not given", async () => {
    expect((await nodesOf("states")).nodes).toEqual([
      { role: "textbox", name: "Untold" },
      { role: "checkbox", name: "All", mixed: true },
      { role: "treeitem", name: "Open", expanded: true },
      { role: "treeitem", name: "Shut", expanded: false },
    ]);
  });

  test("finds the rows in view of long lists that are scrolled far down", async () => {
    const { nodes, isPartial } = await nodesOf("lists");
    const rows = ["Row 4001", "Row 4002", "Row 4003"];
    expect([nodes.map(({ name }) => name), isPartial]).toEqual([["By ids", ...rows, "By objects", ...rows], false]);
  });

  test("keeps what it had read when a program hangs in the middle of its tree", async () => {
    writeFileSync(blocker(), "");
    const tree = await nodesOf("stuck", { ms: 1500 }).finally(() => rmSync(blocker()));
    expect(tree).toEqual({ nodes: [{ role: "button", name: "First" }], isPartial: true });
  });

  test("has a window of Chromium's class build its tree", async () => {
    await tell("page");
    const { nodes } = await desktop.tree(form, BUDGET);
    await tell("close");
    expect(nodes).toContainEqual(expect.objectContaining({ role: "link", name: "Sign in" }));
  });

  test("gives up on the tree of a hung program, sees it all the same, and reads it again afterwards", async () => {
    await tell("hang");
    expect(await desktop.tree(form, { ...BUDGET, ms: 200 })).toBeUndefined();
    expect(await desktop.responds(form)).toBe(false);
    expect((await desktop.windowAt(at(400, 300))).title).toBe(TITLE);
    expect(lines).toEqual([]);
    await tell("wake");
    expect(await desktop.tree(form, BUDGET)).toMatchObject({ nodes: { length: 12 }, isPartial: false });
    await expect.poll(() => desktop.responds(form)).toBe(true);
  });

  test.each([
    ["Return", "yes"],
    ["Escape", "no"],
    ["a", "all"],
  ])("takes %s from the focused window to mean %s", async (key, answer) => {
    const spot = { ...at(300, 200), width: 80, height: 30 };
    const asked = desktop.confirm({ lines: ["点击 Save & close"], spot });
    await marked(spot);
    expect((await desktop.windows()).map(({ id }) => id)).toEqual([form.id]);
    expect((await desktop.focused()).id).toBe(form.id);
    await place.display.xdotool("key", key);
    expect(await asked).toBe(answer);
    await press("x");
    await expect.poll(() => lines.filter((line) => /^down|up 58/.test(line))).toEqual(["down 58", "up 58"]);
  });

  test("gives the keys back when the question is withdrawn", async () => {
    const spot = { ...at(300, 200), width: 80, height: 30 };
    const withdrawn = expect(desktop.confirm({ lines: ["Click"], spot })).rejects.toThrow("aborted");
    await marked(spot);
    await desktop.abort();
    await withdrawn;
    await press("Enter");
    await printed("down d", "up d");
  });

  test("lets the user drag a box in any direction, or leave with Esc", async () => {
    const area = { x: 0, y: 0, width: 1600, height: 1000 };
    const dimmed = () => expect.poll(() => colourAt(at(400, 300))).toEqual([9, 19, 28, 255]);
    await expect.poll(() => colourAt(at(400, 300))).toEqual([0x10, 0x20, 0x30, 255]);
    const chosen = desktop.selectBox(area);
    await dimmed();
    await place.display.xdotool("mousemove", 1100, 400, "mousedown", 1, "mousemove", 1000, 340);
    await marked({ x: 1000, y: 340 });
    await place.display.xdotool("mousemove", 950, 300, "mouseup", 1);
    expect(await chosen).toEqual({ x: 950, y: 300, width: 150, height: 100 });
    expect(lines).toEqual([]);
    await expect.poll(() => colourAt(at(400, 300))).toEqual([0x10, 0x20, 0x30, 255]);
    const left = desktop.selectBox(area);
    await dimmed();
    await place.display.xdotool("key", "Escape");
    expect(await left).toBeUndefined();
  });

  test("reads a field through the clipboard, and puts back what was on it", async () => {
    await desktop.movePointer(at(190, 265));
    await desktop.click("left");
    // The form's loop makes no characters of keys, so it is copied and pasted with Insert.
    for (const keys of [["Home"], ["Shift", "ArrowRight"], ["Control", "Insert"]]) await press(...keys);
    await expect.poll(() => desktop.copied()).toBe("t");
    expect(await desktop.readLine(form)).toBe("typed");
    await press("Shift", "Insert");
    expect(await desktop.readLine(form)).toBe("t");
    await tell("focus");
  });

  test("restores a minimized window", async () => {
    await tell("minimize");
    await expect.poll(async () => (await titled(TITLE)).minimized).toBe(true);
    await until("the window manager", async () =>
      (await place.display.run("xprop", "-root", "_NET_ACTIVE_WINDOW")).endsWith("0x0"),
    );
    await desktop.focus(form);
    await expect.poll(() => titled(TITLE)).toMatchObject({ minimized: false, box: { width: 500 } });
  });
});
