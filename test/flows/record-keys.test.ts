// Whose keys are recorded, on a desktop in memory where the keyboard changes hands at exact moments.
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../src/desktop/listen.ts";
import { watch } from "../../src/flows/record/watch.ts";
import { handsOn } from "../gui/hands.ts";
import { fakeDesktop } from "../support/fake-desktop.ts";
import { sandbox } from "../support/sandbox.ts";

vi.mock("../../src/desktop/listen.ts");

/** How many gestures come of an Enter that is heard while `holderOf`'s window has the keyboard. */
async function gesturesOfEnter(holderOf) {
  const fake = fakeDesktop();
  const diary = fake.open({ title: "Diary", widgets: [] });
  const form = fake.open({ title: "Form", widgets: [], program: diary.program });
  const { hands, caller, act, close } = await handsOn(undefined, sandbox(), { whitelist: ["app"] }, fake.desktop);
  onTestFinished(close);
  await act("focus", { window: "Form" });
  const stop = new AbortController();
  const pressEnter = () => {
    fake.focus = holderOf({ diary, form });
    const [hear] = vi.mocked(listen).mock.lastCall;
    hear({ kind: "key", key: "Enter", held: [], time: Date.now() });
    stop.abort();
  };
  const { gestures } = await hands.inspect(undefined, caller, (_, step) => watch(step, "app", stop.signal, pressEnter));
  return gestures.length;
}

test("a key is recorded while a dialog that is not listed yet has the keyboard", async () => {
  expect(await gesturesOfEnter(({ form }) => ({ ...form, id: 999, kind: "dialog", owner: form.id }))).toBe(1);
});

test("a key in a window that the program already had is dropped", async () => {
  expect(await gesturesOfEnter(({ diary }) => diary)).toBe(0);
});
