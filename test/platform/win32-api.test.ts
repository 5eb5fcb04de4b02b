import koffi from "koffi";
import { expect, test } from "vitest";
import { padded } from "../../src/platform/win32/api.ts";

test.each([
  ["DWORD GetLastError()", 6],
  ["DWORD GetLastError(void)", 6],
  ["BOOL GetWindowRect(HWND, _Out_ RECT *rect)", 4],
  ["int Seven(int, int, int, int, int, int, int)", 0],
])("%s is called with at least six arguments, which Wine 10 needs", (declared, spare) => {
  const { prototype, zeros } = padded(declared);
  expect(zeros).toEqual(Array(spare).fill(0));
  expect(prototype.split(",")).toHaveLength(spare ? 6 : 7);
});

test("a function ignores the spare arguments", () => {
  const { prototype, zeros } = padded("int abs(int)");
  expect(koffi.load("libc.so.6").func(prototype)(-7, ...zeros)).toBe(7);
});
