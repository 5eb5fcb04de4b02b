import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { open } from "../../../src/desktop/x11/index.ts";
import { encodePng } from "../../../src/vision/codec.ts";
import { FORM_PACKAGES, openDisplay, type TestDisplay } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { openSandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

const SOON = { timeout: 0.3 };

describeWith(FORM_PACKAGES, "actions in a real window", () => {
  let display: TestDisplay;
  beforeAll(async () => {
    display = await openDisplay({ scale: 1.25, width: 1280, height: 900 });
  });
  afterAll(() => display?.close());

  describe.each([
    ["the tree", ["accessibility", "template"]],
    ["pixels", ["ocr", "template"]],
  ])("by %s", (method, locate) => {
    let box, form, desktop, hands, act, snapshot;
    /** How many button presses are dropped on their way to the program. */
    let lost = 0;

    const count = (line) => form.lines.filter((printed) => printed === line).length;
    const refOf = async (pattern) => new RegExp(`${pattern} \\[(e\\d+)\\]`).exec((await snapshot()).text)[1];
    /** The end of the window's opening animation would count as a click's effect. */
    const atRest = async () => {
      const pictures = [];
      const isSame = () => {
        pictures.unshift(Buffer.from(desktop.capture(desktop.windows()[0].box).data));
        return pictures[1]?.equals(pictures[0]);
      };
      await expect.poll(isSame, { interval: 500 }).toBe(true);
    };
    const briefly = async (work) => {
      const { config } = hands;
      hands.config = { ...config, ...SOON };
      return work().finally(() => Object.assign(hands, { config }));
    };

    beforeEach(async () => {
      lost = 0;
      await display.xdotool("mousemove", 1200, 850);
      box = openSandbox();
      form = await display.openForm();
      desktop = open(display.env);
      const { button, click } = desktop;
      desktop.click = (which) => lost-- > 0 || click(which);
      desktop.button = (which, down) => (down && lost-- > 0) || button(which, down);
      ({ hands, act, snapshot } = await handsOn(display, box, { whitelist: ["form.py"], locate }, desktop));
      expect(await act("focus", { window: "Order form" })).toMatchObject({ status: "verified" });
    });
    afterEach(async () => {
      await hands?.close();
      await form?.kill();
      box?.remove();
    });

    test("a snapshot names the window, its fields and its buttons", async () => {
      const { text } = await snapshot();
      expect(text).toMatch(/^window "Order form" form.py scale=125%/);
      expect(text).toMatch(/(textbox|field) near "Customer:" \[e\d+\]/);
      expect(text).toMatch(/near "Colour:" \[e\d+\] value="Green"/);
      expect(text).toMatch(/"Submit" \[e\d+\]/);
    });

    test("a click is verified and tells what changed; the same state again proves nothing", async () => {
      const done = { text: "finished without errors" };
      const first = await act("click", { text: "Submit" }, done);
      expect(first).toMatchObject({ status: "verified", retries: 0 });
      expect(first.changes.join("\n")).toMatch(
        /\+ text "Order 17 finished without errors".*\n(focus: .*\n)?gone: text "Ready"/,
      );
      const second = await act("click", { text: "Submit" }, { ...done, ...SOON });
      expect(second).toMatchObject({ status: "failed", message: expect.stringContaining("held before") });
    });

    test.each(["finished with errors", "Order 18"])("a condition does not take %j for what is there", async (text) => {
      expect(await act("click", { text: "Submit" }, { text: "Order 17 finished without errors" })).toMatchObject({
        status: "verified",
      });
      const outcome = await act("wait", { text, ...SOON });
      expect(outcome).toMatchObject({ status: "failed", timedOut: true });
    });

    test("an ambiguous target lists the candidates, and nth chooses", async () => {
      const outcome = await act("click", { text: "Remove" });
      expect(outcome.message).toMatch(/2 elements match[\s\S]*nth 1: .*\[e\d+\][\s\S]*nth 2: .*\[e\d+\]/);
      expect(count("clicked Remove")).toBe(0);
      await act("click", { text: "Remove", nth: 2 });
      await form.printed("clicked Remove");
    });

    test("Save does not press Save As, which is named as a near miss", async () => {
      const outcome = await briefly(() => act("click", { text: "Save" }));
      expect(outcome).toMatchObject({ status: "failed", message: expect.stringMatching(/Near misses: .*"Save As"/) });
      expect(count("clicked Save As")).toBe(0);
    });

    test("a ref follows its window, and a dialog belongs to the run", async () => {
      const ref = await refOf('"Archive"');
      await form.tell("move 60 90");
      const opened = await act("click", { ref }, { window: "Problem" });
      expect(opened).toMatchObject({ status: "verified", durable: { args: { text: "Archive" } } });
      expect(opened.changes.join("\n")).toMatch(/opened: window "Problem"[\s\S]*The disk is full/);
      const dismiss = await refOf('"Dismiss"');
      expect(await act("click", { ref: dismiss }, { gone: { text: "The disk is full" } })).toMatchObject({
        status: "verified",
      });
      expect((await act("click", { ref: dismiss })).message).toContain("stale");
    });

    test("fail_on ends a wait early", async () => {
      const outcome = await act(
        "click",
        { text: "Archive" },
        { text: "Archived", timeout: 600, fail_on: { window: "Problem" } },
      );
      expect(outcome).toMatchObject({
        status: "failed",
        message: expect.stringContaining('window "Problem" came instead'),
      });
      expect(await act("key", { keys: "Esc" }, { gone: { window: "Problem" } })).toMatchObject({ status: "verified" });
    });

    test("text goes into a named field, is added at its end or replaces it, and is read back", async () => {
      const into = { near: "Customer" };
      expect(await act("type", { text: "Anna Berg", into })).toMatchObject({ status: "verified" });
      await act("type", { text: " a@b.com 你好😀", into });
      await form.printed("Customer: Anna Berg a@b.com 你好😀");
      expect(await act("type", { text: "Carl Dahl", into, replace: true })).toMatchObject({ status: "verified" });
      expect(await act("read", into)).toMatchObject({ value: "Carl Dahl" });
      expect(await act("wait", { ...into, value: "Carl", ...SOON })).toMatchObject({ status: "failed" });
    });

    test("text that a field cuts short is a failure", async () => {
      const outcome = await act("type", { text: "mountain pass", into: { near: "Short code" } });
      expect(outcome).toMatchObject({ status: "failed", message: expect.stringContaining('"moun"') });
    });

    test("a password is typed, and is not called verified", async () => {
      expect(await act("type", { text: "swordfish", into: { near: "Password" } })).toMatchObject({
        status: "unverified",
      });
      await form.printed("Password: swordfish");
    });

    test("set chooses the exact entry of a list, and names the entries if it is missing", async () => {
      expect(await act("set", { near: "Colour", value: "Orange" })).toMatchObject({ status: "verified" });
      expect(form.lines.filter((line) => line.startsWith("colour"))).toEqual(["colour Orange"]);
      expect((await act("set", { near: "Colour", value: "Blue" })).message).toMatch(/no choice "Blue".*"Green"/);
    });

    test("set leaves a checkbox alone that is already right", async () => {
      for (const checked of [true, true, false]) {
        expect(await act("set", { text: "Gift wrap", checked })).toMatchObject({ status: "verified" });
      }
      expect(form.lines.filter((line) => line.startsWith("gift"))).toEqual(["gift True", "gift False"]);
    });

    test("a click that was lost is repeated, a bounded number of times", async () => {
      await atRest();
      const done = { text: "Order 17", ...SOON };
      lost = 9;
      expect(await act("click", { text: "Submit" }, done)).toMatchObject({ status: "failed", retries: 2 });
      lost = 1;
      expect(await act("click", { text: "Submit" }, { ...done, timeout: 2 })).toMatchObject({
        status: "verified",
        retries: 1,
      });
      expect(count("clicked Submit")).toBe(1);
    });

    test("a click that the button took is never repeated, and its highlight is no change", async () => {
      await atRest();
      expect(await act("click", { text: "Save As" }, { change: true, ...SOON })).toMatchObject({
        status: "failed",
        retries: 0,
      });
      expect(count("clicked Save As")).toBe(1);
    });

    if (method !== "pixels") return;

    test("a click that a busy program has queued is never repeated", async () => {
      await form.tell("hang 3");
      expect(await act("click", { text: "Save As" }, { text: "Saved", ...SOON })).toMatchObject({
        status: "failed",
        retries: 0,
      });
      await form.tell("reset");
      await expect.poll(() => count("clicked Save As")).toBe(1);
    });

    test("text that a closing dialog bares is no proof", async () => {
      await act("click", { text: "Submit" }, { text: "Order 17" });
      const { match } = await act("read", { text: "Order 17", role: "text" });
      await act("click", { text: "Archive" }, { window: "Problem" });
      const { id } = desktop.windows()[0];
      await display.xdotool("windowmove", id, match.box.x - 40, match.box.y - 40);
      await expect.poll(() => desktop.windowAt(match.point).id).toBe(id);
      const outcome = await act("click", { text: "Dismiss" }, { text: "Order 17", timeout: 2 });
      expect(outcome).toMatchObject({ status: "failed", message: expect.stringContaining("held before") });
    });

    test("a template alone finds a button", async () => {
      const { match } = await act("pointer", { action: "hover", text: "Archive" });
      await act("pointer", { action: "hover", text: "Options" });
      const { x, y, width, height } = match.box;
      box.write(
        "templates/archive.png",
        await encodePng(desktop.capture({ x: x - 4, y: y - 4, width: width + 8, height: height + 8 }), { scale: 1.25 }),
      );
      const { config } = hands;
      hands.config = { ...config, locate: ["template"] };
      const outcome = await act("click", { template: "archive" }, { window: "Problem" });
      hands.config = config;
      expect(outcome).toMatchObject({ status: "verified", match: { method: "template" } });
    });

    test("a point of a screenshot follows its window", async () => {
      const { match } = await act("read", { text: "Submit" });
      const origin = desktop.windows()[0].box;
      expect((await snapshot({ image: true })).png.subarray(1, 4).toString()).toBe("PNG");
      await form.tell("move 300 200");
      const point = { x: match.point.x - origin.x, y: match.point.y - origin.y };
      expect(await act("click", { point }, { text: "Order 17" })).toMatchObject({ status: "verified" });
    });

    test.each([
      ["a drag", "pointer", { action: "drag", near: "Customer", to: { text: "Customer" } }],
      ["a triple click", "click", { near: "Customer", count: 3 }],
    ])("%s selects a field's text", async (name, action, args) => {
      await act("type", { text: "Carl Dahl", into: { near: "Customer" } });
      await act(action, args);
      await act("type", { text: name });
      await form.printed(`Customer: ${name}`);
    });

    test("a right click opens a menu, and the wheel turns a list", async () => {
      expect(await act("click", { near: "Customer", button: "right" }, { text: "Select All" })).toMatchObject({
        status: "verified",
      });
      await act("key", { keys: "Escape" }, { gone: { text: "Select All" } });
      await act("pointer", { action: "scroll", near: "Colour", down: 1 });
      await form.printed("colour Dark Orange");
      await act("pointer", { action: "scroll", near: "Colour", down: -1 });
      await form.printed("colour Green");
    });

    test("a file that was there already proves nothing", async () => {
      box.write("out.txt", "one\r\ntwo");
      expect(await act("key", { keys: "Shift" }, { file: "out.txt", contains: "one\ntwo", ...SOON })).toMatchObject({
        status: "failed",
        code: "gui.done_but_held_before",
      });
    });
  });
});
