// What cannot be set up on a test machine, against a desktop in memory that behaves as Microsoft documents.
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { isInCorner } from "../../src/gui/guards/corner.ts";
import { identitiesOf, refersTo, runsCode } from "../../src/gui/guards/whitelist.ts";
import { contains } from "../../src/vision/pixels.ts";
import { boxOf, fakeDesktop } from "../support/fake-desktop.ts";
import { sandbox } from "../support/sandbox.ts";
import { handsOn } from "./hands.ts";

const widgets = () => [
  { role: "button", name: "Save", box: { x: 10, y: 60, width: 80, height: 24 } },
  { role: "textbox", name: "Name", value: "", focused: true, box: { x: 10, y: 100, width: 150, height: 24 } },
];
const display = (x, y, scale, primary = false) => ({ box: { x, y, width: 1920, height: 1080 }, scale, primary });

async function editor({ displays = undefined, settings = {}, ...given } = {}) {
  const fake = fakeDesktop(displays);
  const window = fake.open({ title: "Editor", widgets: widgets(), ...given });
  const config = { whitelist: ["app"], locate: ["accessibility"], timeout: 0.3, ...settings };
  const hands = await handsOn(undefined, sandbox(), config, fake.desktop);
  onTestFinished(hands.close);
  return { ...hands, fake, window, chosen: await hands.act("focus", { window: "Editor" }) };
}

test("a click and its offset land right on any display, at any scale, left of or above the primary", async () => {
  const scale = fc.constantFrom(1, 1.25, 1.5, 1.75, 2);
  const place = fc.record({ x: fc.integer({ min: 5, max: 1400 }), y: fc.integer({ min: 5, max: 700 }) });
  const origin = fc.constantFrom([-1920, 0], [-1920, -311], [0, -1080], [1920, 217]);
  const holds = async ([left, top], primary, own, { x, y }) => {
    const displays = [display(0, 0, primary, true), display(left, top, own)];
    const { act, close, fake, window } = await editor({
      displays,
      box: { x: left + x, y: top + y, width: 400, height: 300 },
    });
    await act("click", { text: "Save" });
    await act("click", { text: "Save", offset: { x: 0, y: 40 } });
    expect(fake.received.map(({ what }) => what)).toEqual(["click Save", "click Name"]);
    const [first, second] = fake.received.map(({ point }) => point);
    expect(contains(boxOf(window, window.widgets[0]), first)).toBe(true);
    expect(second).toEqual({ x: first.x, y: first.y + 40 * own });
    await close();
  };
  await fc.assert(fc.asyncProperty(origin, scale, scale, place, holds), { seed: 7, numRuns: 12 });
});

test("the failsafe's corner is the primary's, and any other in which a flung pointer comes to rest", () => {
  const displays = [display(0, 0, 1, true), display(-1920, 0, 1.5), display(1920, 0, 1)];
  const stops = (x, y) => isInCorner({ x, y }, displays);
  expect([stops(0, 0), stops(-1920, 0), stops(1920, 0), stops(5, 5)]).toEqual([true, true, false, false]);
});

test("an elevated window is reported, since Windows would drop the input in silence", async () => {
  const { chosen } = await editor({ elevated: true });
  expect(chosen).toMatchObject({ status: "failed", message: expect.stringContaining("app runs as administrator") });
});

test("a hung window is listed as such, and gets its keys only once it answers", async () => {
  const { act, hands, caller, fake, window } = await editor({ hung: true });
  expect((await hands.listWindows(caller)).text).toContain('"Editor" app not responding');
  let isAnswering = false;
  fake.desktop.catchUp = async () => {
    window.hung = !isAnswering;
    return isAnswering;
  };
  expect(await act("key", { keys: "Enter" })).toMatchObject({ code: "gui.program_busy" });
  expect(fake.received).toEqual([]);
  isAnswering = true;
  await act("key", { keys: "Enter" });
  expect(fake.received.map(({ what }) => what)).toEqual(["key Enter"]);
});

test.each([
  [{}, 25],
  [{ typingMilliseconds: 60 }, 60],
])("with %j, Windows is told to pause %i ms after a character", async (settings, ms) => {
  const { act, fake } = await editor({ settings });
  const type = vi.spyOn(fake.desktop, "type");
  await act("type", { text: "a" });
  expect(type).toHaveBeenCalledWith("a", "", ms);
});

test.each([
  [{ unavailable: "locked" }, "The desktop is locked"],
  [{ unavailable: "disconnected" }, "The desktop is disconnected"],
  [{ black: true }, "The capture is black"],
])("%j is named as the cause, and is neither a missing target nor the failsafe", async (state, message) => {
  const { act, fake, window, snapshot } = await editor();
  Object.assign(fake, state);
  window.tree = "none";
  const outcome = await act("click", { text: "Save" });
  expect(outcome).toMatchObject({ status: "failed", deferred: true, message: expect.stringContaining(message) });
  await expect(snapshot()).rejects.toThrow(message);
  expect(fake.received).toEqual([]);
});

test("text that an input method has changed is a failure", async () => {
  const { act } = await editor({ inputMethod: (character) => (character === "," ? "，" : character) });
  const outcome = await act("type", { text: "a,b" });
  expect(outcome).toMatchObject({ status: "failed", message: expect.stringContaining('holds "a，b"') });
});

test("Deskhand's own terminal is refused although it is listed", async () => {
  const { act, fake } = await editor();
  fake.ownTerminal = [fake.open({ title: "Shell" }).id];
  expect(await act("focus", { window: "Shell" })).toMatchObject({ status: expect.stringMatching(/refused|failed/) });
  await act("type", { text: "x" });
  expect(fake.received.filter(({ window }) => window === "Shell")).toEqual([]);
});

test("an entry covers the Java runtime that hosts its program, and no other", () => {
  const java = (parent, ...args) => ({
    pid: 2,
    path: "C:\\ST\\CubeMX\\jre\\bin\\javaw.exe",
    args: ["javaw", ...args],
    ancestors: [{ pid: 1, path: parent }],
  });
  const isCovered = (program) => identitiesOf(program).some((file) => refersTo("stm32cubemx.EXE", file));
  expect(isCovered(java("C:\\ST\\CubeMX\\STM32CubeMX.exe"))).toBe(true);
  expect(isCovered(java("C:\\Windows\\explorer.exe", "-classpath", "C:\\ST\\CubeMX\\STM32CubeMX.exe;a.jar"))).toBe(
    true,
  );
  expect(isCovered(java("C:\\Windows\\explorer.exe", "-jar", "C:\\Games\\other.jar"))).toBe(false);
  expect(["WindowsTerminal.exe", "/usr/bin/python3.11", "notepad.exe"].map(runsCode)).toEqual([true, true, false]);
});

test("an action outlasts a fade so slow that two looks in a row seem the same", async () => {
  const { act, caller, fake } = await editor();
  caller.describe = false;
  const { click, capture } = fake.desktop;
  let clicked = Number.POSITIVE_INFINITY;
  const shade = () => Math.round(Math.min(60, Math.max(0, performance.now() - clicked) * 0.15));
  fake.desktop.click = (which) => {
    click(which);
    clicked = performance.now();
  };
  fake.desktop.capture = (box) => {
    const pixels = capture(box);
    pixels.data.fill(shade(), 0, 20 * 4);
    return pixels;
  };
  await act("click", { text: "Save" });
  expect(shade()).toBe(60);
});

test.each([
  ["for a moment, as when a list of completions closes", 3, "verified", "abc"],
  ["for good", Number.POSITIVE_INFINITY, "refused", "a"],
])("typing goes on only once a window has the keyboard, when none has it %s", async (_, looks, status, value) => {
  const { act, fake, window } = await editor();
  const { focused } = fake.desktop;
  let left = looks;
  fake.desktop.focused = () => (window.widgets[1].value === "a" && left-- > 0 ? undefined : focused());
  expect(await act("type", { text: "abc" })).toMatchObject({ status });
  expect(window.widgets[1].value).toBe(value);
});
