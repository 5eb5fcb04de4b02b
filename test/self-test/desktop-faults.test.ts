// Each claim about the desktop is tried on a real X server, with one part made faulty.
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { configSchema } from "../../src/config/schema.ts";
import { Failure } from "../../src/platform/errors.ts";
import { treeClaims } from "../../src/self-test/claims/reading.ts";
import { desktopClaims, openStage } from "../../src/self-test/desktop.ts";
import { showOn } from "../../src/self-test/stage.ts";
import { shift } from "../../src/vision/pixels.ts";
import { openDisplay, TREE_PACKAGES, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { outcomeOf, SHORT_PATIENCE_MS } from "./support.ts";

describeWith([...TREE_PACKAGES, "fonts-noto-cjk", "wmctrl"], "the self-test's claims about the desktop", () => {
  const opened = new DisposableStack();
  let display;
  let stage;
  let real;
  let claims;

  beforeAll(async () => {
    display = await openDisplay({ width: 1600, height: 900, scale: 1.25 });
    for (const [name, value] of Object.entries(display.env)) vi.stubEnv(name, value);
    const setup = { home: display.root, project: display.root, config: configSchema.parse({}) };
    stage = await openStage(setup, display.root, opened);
    real = stage.desktop;
    const halves = [0, 800].map((x) => ({ box: { x, y: 0, width: 800, height: 900 }, scale: 1.25, primary: x === 0 }));
    claims = [...desktopClaims(halves), ...treeClaims("win32")];
    await showOn(stage);
  });

  afterAll(async () => {
    opened.dispose();
    vi.unstubAllEnvs();
    await display.close();
  });

  /** `desktop` has the desktop's methods that are replaced, and `parts` the other parts. */
  const tryWith = (id, desktop = {}, parts = {}) =>
    outcomeOf(claims, id, { ...stage, desktop: { ...real, ...desktop }, ...parts });
  const hasty = { patienceMs: SHORT_PATIENCE_MS };
  const nudged = (box, last) => real.capture(shift(box, { x: 1, y: 0 }), last);
  const treeWith = (change) => ({
    async tree(window, budget) {
      const tree = await real.tree(window, budget);
      return { ...tree, nodes: tree.nodes.map(change) };
    },
  });

  test("the window fails if it is not listed, or cannot be given the keyboard", async () => {
    expect(await tryWith("window")).toBe("passed: window_passed");
    expect(await tryWith("window", { windows: () => [] }, hasty)).toBe("failed: window_not_listed");
    expect(await tryWith("window", { focused: () => undefined }, hasty)).toBe("failed: no_keyboard");
  });

  test("a capture that is one pixel off fails, on that monitor alone, and is not read", async () => {
    const offOnSecond = { capture: (box) => (box.x >= 800 ? nudged : real.capture)(box) };
    expect(await tryWith("capture.2")).toBe("passed: capture_passed");
    expect(await tryWith("capture.2", offOnSecond, hasty)).toBe("failed: capture_differs");
    expect(await tryWith("capture.1", offOnSecond)).toBe("passed: capture_passed");
    expect(await tryWith("ocr.english", { capture: nudged }, hasty)).toBe("not tried: no_capture_to_read");
  });

  test("clicks fail if they are one pixel off or lost, or the scale is wrong", async () => {
    expect(await tryWith("click.2")).toBe("passed: click_passed");
    const movePointer = ({ x, y }) => real.movePointer({ x: x + 1, y });
    expect(await tryWith("click.2", { movePointer })).toBe("failed: click_missed");
    expect(await tryWith("click.2", { click() {} }, hasty)).toBe("failed: click_lost");
    const window = { ...stage.window, ask: async (order) => ({ ...(await stage.window.ask(order)), scale: 2 }) };
    expect(await tryWith("click.2", {}, { window })).toBe("failed: wrong_scale");
  });

  test("typing fails if a character is doubled or replaced", async () => {
    async function twice(character, following) {
      await real.type(character, following);
      if (!following) await real.type(character);
    }
    expect(await tryWith("typing.english", { type: twice }, hasty)).toBe("failed: typed_wrong");
    const asciiOnly = (character) => real.type(character > "~" ? "?" : character);
    expect(await tryWith("typing.chinese", { type: asciiOnly }, hasty)).toBe("failed: typed_wrong");
  });

  test("the failsafe fails if it does not trip, or leaves a key down", async () => {
    const deaf = { arm: async () => {}, check() {}, signal: new AbortController().signal };
    const shortOfCorner = { movePointer: ({ x, y }) => real.movePointer({ x: x + 50, y }) };
    expect(await tryWith("failsafe", shortOfCorner, { patienceMs: 1000 })).toBe("failed: not_stopped");
    const clinging = { ...deaf, signal: AbortSignal.abort(new Failure("gui.stopped")) };
    expect(await tryWith("failsafe", shortOfCorner, { failsafe: clinging, patienceMs: 1000 })).toBe(
      "failed: key_still_held",
    );
    expect((await stage.window.ask()).isShiftDown).toBe(false);
  });

  test.each(["tree.atspi", "tree.uia", "tree.msaa"])("%s fails if a state, a value or a place is wrong", async (id) => {
    const asked = vi.fn(real.tree);
    expect(await tryWith(id, { tree: asked })).toBe("passed: tree_passed");
    expect(asked.mock.calls[0][1].reader).toBe({ "tree.uia": "uia", "tree.msaa": "msaa" }[id]);
    expect(await tryWith(id, { tree: async () => undefined })).toBe("failed: no_tree");
    const withTree = (change) => tryWith(id, treeWith(change));
    expect(await withTree((node) => ({ ...node, checked: false }))).toBe("failed: control_misread");
    expect(await withTree((node) => ({ ...node, value: "" }))).toBe("failed: control_misread");
    expect(await withTree((node) => ({ ...node, box: shift(node.box, { x: 0, y: 80 }) }))).toBe(
      "failed: control_missing",
    );
  });

  test.each(["ocr.english", "ocr.chinese"])("%s fails if the last character is missed", async (id) => {
    const readLines = async (...given) =>
      (await stage.readLines(...given)).map((line) => ({ ...line, text: line.text.slice(0, -1) }));
    expect(await tryWith(id, {}, { readLines })).toBe("failed: text_misread");
  });

  test("the pet fails if it does not show, or has lost its outline", async () => {
    const petWith =
      (change) =>
      async (...given) => {
        const pet = await stage.openPetWindow(...given);
        return { ...pet, load: (frames, place) => change(pet, frames, place) };
      };
    const unseen = petWith(() => {});
    expect(await tryWith("pet", {}, { ...hasty, openPetWindow: unseen })).toBe("failed: pet_differs");
    const opaque = (frame) => ({ ...frame, data: frame.data.map((byte, at) => (at % 4 === 3 ? 255 : byte)) });
    const square = petWith((pet, frames, place) => pet.load(frames.map(opaque), place));
    expect(await tryWith("pet", {}, { ...hasty, openPetWindow: square })).toBe("failed: pet_differs");
    expect(await tryWith("pet", { windowAt: () => undefined })).toBe("failed: pet_takes_clicks");
  });

  test("a notification passes only if something appears", async () => {
    expect(await tryWith("notification", {}, { ...hasty, notify: async () => {} })).toBe(
      "not tried: notification_unseen",
    );
    async function notify() {
      onTestFinished((await display.start("xev", ["-name", "Notice"])).kill);
      await display.window("^Notice$");
    }
    expect(await tryWith("notification", {}, { notify })).toBe("passed: notification_passed");
  });

  test("another program's window over it gets no click and no key, and is not read", async () => {
    const other = await display.start("xev", ["-name", "Other", "-geometry", "1600x900+0+0"]);
    onTestFinished(other.kill);
    const id = await display.window("^Other$");
    await display.run("wmctrl", "-ir", id, "-b", "add,above");
    await display.xdotool("windowactivate", "--sync", id);
    await until("it to be on top", () => real.windows()[0]?.id === id);
    // The test's window stays where it is, and does not get the keyboard, as when Windows refuses it the foreground.
    const window = { ...stage.window, ask: () => stage.window.ask() };
    const readLines = vi.fn();
    const tryCovered = (claim) => tryWith(claim, { focus() {} }, { ...hasty, window, readLines });
    expect(await tryCovered("pet")).toBe("failed: covered");
    expect(await tryCovered("ocr.english")).toBe("failed: covered");
    expect(await tryCovered("typing.english")).toBe("failed: no_keyboard");
    expect(await tryCovered("failsafe")).toBe("failed: no_keyboard");
    expect(await outcomeOf(desktopClaims(real.displays()), "click.1", { ...stage, window })).toBe("failed: covered");

    await display.xdotool("mousemove", 5, 400, "click", 2);
    await until("its own click", () => other.lines.some((line) => line.startsWith("ButtonRelease")));
    expect(other.lines.filter((line) => /^(Key|Button)Press/.test(line))).toHaveLength(1);
    expect(readLines).not.toHaveBeenCalled();
  });

  test("the person can stop it with the corner, or by closing the window", async () => {
    await display.xdotool("mousemove", 0, 0);
    await until("the stop", () => stage.failsafe.signal.aborted);
    expect(await tryWith("typing.english")).toBe("not tried: stopped");
    expect(await tryWith("failsafe")).toBe("not tried: stopped");
    expect(await tryWith("notification")).toBe("not tried: stopped");

    await display.xdotool("mousemove", 100, 100);
    await stage.failsafe.arm("the next turn");
    await display.run("wmctrl", "-c", "Deskhand self-test");
    await until("the window to go", () => real.windows().length === 0);
    expect(await tryWith("click.1")).toBe("not tried: window_closed");
  });
});
