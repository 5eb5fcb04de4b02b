import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openDisplay, TREE_PACKAGES } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

async function openSettings() {
  const display = await openDisplay({ width: 800, height: 700 });
  onTestFinished(display.close);
  const { lines } = await display.start("/usr/bin/python3", [join(import.meta.dirname, "../fixtures/settings.py")]);
  await display.window("^Settings$");
  const { hands, act, snapshot } = await handsOn(display, sandbox(), { whitelist: ["settings.py"] });
  onTestFinished(() => hands.close());
  await act("focus", { window: "Settings" });
  await expect.poll(async () => (await snapshot()).text).toMatch(/button "Next match"/);
  return { lines, act, snapshot };
}

describeWith([...TREE_PACKAGES, "python3-pyqt5"], "a Qt settings window", () => {
  test("shows only what is in view, under useful names, and takes a value that its list lacks", async () => {
    const { lines, act, snapshot } = await openSettings();
    const { text } = await snapshot();
    expect(text).toMatch(/spinbutton near "Tab size:" \[e\d+\] value="4"/);
    expect(text).toContain('"Option 3"');
    // Scrolled out of view, it lies where Close is.
    expect(text).not.toContain('"Option 12"');
    const [, ref] = /textbox \[(e\d+)\]/.exec(text);
    expect((await act("type", { into: { ref }, text: "a" })).durable.args.into).toEqual({ role: "textbox" });
    expect(await act("set", { near: "Search for", value: "colour" })).toMatchObject({ status: "verified" });
    await expect.poll(() => lines.at(-1)).toBe("search colour");
  });

  test("takes more distinct Chinese characters than the keyboard has spare keys", async () => {
    const { act } = await openSettings();
    const text = String.fromCodePoint(...Array.from({ length: 60 }, (_, at) => 0x4e00 + at));
    expect(await act("type", { into: { role: "textbox" }, text })).toMatchObject({ status: "verified" });
    expect(await act("read", { role: "textbox" })).toMatchObject({ value: text });
  });
});
