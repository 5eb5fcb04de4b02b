// Linux lets no program keep readers out of a file, so the refusal that Windows gives is put in here.
import { symlinkSync, utimesSync } from "node:fs";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { readText } from "../../../src/platform/text.ts";
import { fakeDesktop } from "../../support/fake-desktop.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

vi.mock("../../../src/platform/text.ts", { spy: true });

afterEach(() => {
  vi.mocked(readText).mockReset();
});

const LONG_AGO = new Date("2020-01-01");
const SAVED = { file: "note.txt", contains: "new" };

function busy() {
  throw Object.assign(new Error("EBUSY: resource busy or locked"), { code: "EBUSY" });
}

/** An editor whose file has `content`, last written long ago. `save` presses a key, which runs `onKey`. */
async function editor(content) {
  const box = sandbox();
  const fake = fakeDesktop();
  box.write("note.txt", content);
  utimesSync(box.path("note.txt"), LONG_AGO, LONG_AGO);
  fake.open({
    title: "Editor",
    widgets: [{ role: "button", name: "Save", box: { x: 10, y: 60, width: 80, height: 24 } }],
  });
  const { act, close } = await handsOn(undefined, box, { whitelist: ["app"], locate: ["accessibility"] }, fake.desktop);
  onTestFinished(close);
  await act("focus", { window: "Editor" });
  vi.mocked(readText).mockReset();
  const save = (onKey = () => {}, timeout = 10) => {
    vi.spyOn(fake.desktop, "key").mockImplementationOnce(onKey);
    return act("key", { keys: "F2" }, { ...SAVED, timeout });
  };
  return { act, box, save };
}

test("a file that its program holds while saving is waited for", async () => {
  const { box, save } = await editor("old");
  const outcome = await save(() => {
    box.write("note.txt", "new");
    vi.mocked(readText).mockImplementationOnce(busy).mockImplementationOnce(busy);
  });
  expect(outcome).toMatchObject({ status: "verified" });
});

test.each([SAVED, { gone: SAVED }])("%j is not settled by a file that stays held", async (condition) => {
  const { act } = await editor("new");
  vi.mocked(readText).mockImplementation(busy);
  expect(await act("wait", { ...condition, timeout: 0.1 })).toMatchObject({
    timedOut: true,
    message: expect.stringContaining("note.txt cannot be read: another program holds it."),
  });
});

test("a file that was held before the action, and has not been written since, proves nothing", async () => {
  const { save } = await editor("new");
  vi.mocked(readText).mockImplementationOnce(busy);
  expect(await save(undefined, 0.2)).toMatchObject({ status: "failed", code: "gui.done_but_held_before" });
});

test("an unchanged file is opened once, so that no look gets in the way of the save", async () => {
  const { act } = await editor("old");
  expect(await act("wait", { ...SAVED, timeout: 0.3 })).toMatchObject({ timedOut: true });
  expect(vi.mocked(readText).mock.calls.filter(([path]) => path.endsWith("note.txt"))).toHaveLength(1);
});

test("a copy of the same size and date is a new file", async () => {
  const { box, save } = await editor("old");
  const outcome = await save(() => {
    box.write("note.txt", "new");
    utimesSync(box.path("note.txt"), LONG_AGO, LONG_AGO);
  });
  expect(outcome).toMatchObject({ status: "verified" });
});

test("a path that cannot be looked at is named with its cause, and one below a file is not there", async () => {
  const { act, box } = await editor("old");
  symlinkSync("loop", box.path("loop"));
  expect((await act("wait", { file: "loop", timeout: 0.1 })).message).toMatch(/loop cannot be read: ELOOP/);
  expect(await act("wait", { gone: { file: "note.txt/part" } })).toMatchObject({ status: "verified" });
});
