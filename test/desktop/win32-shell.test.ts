// Wine has no windows that EnumWindows leaves out, so the system's functions are stood in for.
import { expect, test, vi } from "vitest";
import { windows } from "../../src/desktop/win32/windows.ts";

vi.mock("../../src/platform/win32/api.ts", async (original) => {
  const overlay = 1;
  const notification = 2;
  const editor = 3;
  const rects = {
    [overlay]: { left: 0, top: 0, right: 1920, bottom: 1080 },
    [notification]: { left: 1500, top: 900, right: 1900, bottom: 1040 },
    [editor]: { left: 0, top: 0, right: 1920, bottom: 1040 },
  };
  const system = {
    EnumWindows: (keep) => keep(editor),
    // The last window leads back to the first, as when the order changes during the walk.
    FindWindowExW: (_, after) => (after % editor) + 1,
    IsWindowVisible: () => 1,
    GetWindowRect: (handle, rect) => Object.assign(rect, rects[handle]),
    GetWindowThreadProcessId: (handle, pid) => pid.fill(process.pid + handle),
    GetAncestor: (handle) => handle,
    WindowFromPoint: ({ x, y }) => (x >= 1500 && y >= 900 ? notification : editor),
  };
  const declare = (prototype) => system[/(\w+)\(/.exec(prototype)[1]] ?? (() => 0);
  return { ...(await original()), dll: () => declare, user32: declare, kernel32: declare, OpenProcess: () => 0 };
});

test("a notification is listed above the window that it covers, and an empty overlay is not", () => {
  expect(windows().map(({ box }) => box)).toEqual([
    { x: 1500, y: 900, width: 400, height: 140 },
    { x: 0, y: 0, width: 1920, height: 1040 },
  ]);
});
