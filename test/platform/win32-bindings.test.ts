// Every size, offset, constant, GUID, prototype and method slot that the source states, against the headers.
import { beforeAll, expect, test } from "vitest";
import { describeWith } from "../support/needs.ts";
import { compare } from "./bindings/compare.ts";
import { bindingSources, type Declared, declaredIn } from "./bindings/declared.ts";
import { HEADER_PACKAGES, openHeaders } from "./bindings/headers.ts";
import { MEANINGS, STRUCTS, UNSTATED } from "./bindings/meanings.ts";

/** One mistake of each kind, and one right line. */
const MISTAKES = `
const WM_CLOSE = 0x10;
const WM = { PAINT: 0xe };
const NEW_FLAG = 4;
const IID_IDispatch = "00020401-0000-0000-c000-000000000046";
const IDispatchVtbl = { Invoke: 5 };
const GetTypeInfoCount = method(IDispatchVtbl.GetTypeInfoCount, "_Out_ WORD *");
const MoveWindow = user32("BOOL MoveWindow(HWND, int, int, int, int)");
const IsZoomed = user32("BOOL IsZoomed(DWORD)");
struct("COORD", { Y: "int16_t", X: "int16_t" });
export const wrong = (window, bytes) => [MoveWindow(window, 7), bytes.readUInt32LE(12), window & 0x40];`;

describeWith(HEADER_PACKAGES, "the Windows bindings", () => {
  let declared: Declared;
  let result: ReturnType<typeof compare>;
  const isPlanted = (fault: string) => fault.startsWith("mistakes.ts");
  beforeAll(async () => {
    declared = declaredIn({ ...bindingSources(), "mistakes.ts": MISTAKES });
    result = compare(declared, await openHeaders());
  });

  test("agree with the headers", () => {
    expect(result.faults.filter((fault) => !isPlanted(fault))).toEqual([]);
    expect(result.compared).toBeGreaterThan(700);
  });

  test("a mistake in a new file is found, and so is what cannot be checked", () => {
    expect(result.faults.filter(isPlanted).map((fault) => fault.replace("mistakes.ts: ", ""))).toEqual([
      "WM.PAINT is 14, and 15 in the headers",
      "IID_IDispatch is 00020401-0000-0000-c000-000000000046, and 00020400-0000-0000-c000-000000000046 in the headers",
      "IDispatchVtbl.Invoke is 5, and 6 in the headers",
      "the offset and size of COORD.Y is 0+2, and 2+2 in the headers",
      "the offset and size of COORD.X is 2+2, and 0+2 in the headers",
      expect.stringMatching(/^IDispatchVtbl.GetTypeInfoCount is .* 8:2, and .* 8:4 in/),
      expect.stringMatching(/^MoveWindow is /),
      expect.stringMatching(/^IsZoomed is 4:0 4:0, and 4:0 8:/),
      "NEW_FLAG is not in the headers or in meanings.ts",
      "MoveWindow(window, 7) has a number with no name",
      "bytes.readUInt32LE(12) has a number with no name",
      "0x40 has a number with no name",
    ]);
  });

  test("meanings.ts explains nothing that is gone", () => {
    const { constants, structs, functions } = declared;
    const used = [...constants.map(({ path }) => path), ...[...structs, ...functions].map(({ name }) => name)];
    expect(Object.keys({ ...MEANINGS, ...STRUCTS, ...UNSTATED }).filter((name) => !used.includes(name))).toEqual([]);
  });
});
