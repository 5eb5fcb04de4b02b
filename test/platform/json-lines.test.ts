import * as fc from "fast-check";
import { expect, test } from "vitest";
import { appendJsonLines, readJsonLines, toJsonLines } from "../../src/platform/json-lines.ts";
import { errorOnFullDisk } from "../support/full-disk.ts";
import { sandbox } from "../support/sandbox.ts";

test("a file that is cut at any byte loses only the torn record, and takes more", () => {
  const box = sandbox();
  const records = fc.array(fc.record({ text: fc.string({ unit: "grapheme" }) }), { minLength: 1, maxLength: 5 });
  const property = fc.property(records, fc.nat(), (written, at) => {
    const bytes = Buffer.from(toJsonLines(written));
    const cut = at % (bytes.length + 1);
    box.write("log", bytes.subarray(0, cut));
    appendJsonLines(box.path("log"), [{ last: true }]);
    // A record that lacks only its line break is whole.
    const whole = bytes.subarray(0, cut + 1).filter((byte) => byte === 0x0a).length;
    expect(readJsonLines(box.path("log"))).toEqual([...written.slice(0, whole), { last: true }]);
  });
  fc.assert(property, { seed: 1 });
});

test("a write that is cut short is an error, and does not spoil the next", () => {
  const path = sandbox({ log: '{"n":1}\n' }).path("log");
  const code = `it.appendJsonLines(${JSON.stringify(path)}, [{ text: "x".repeat(9000) }])`;
  expect(errorOnFullDisk("platform/json-lines.ts", code)).toBe("EFBIG");
  appendJsonLines(path, [{ n: 2 }]);
  expect(readJsonLines(path)).toEqual([{ n: 1 }, { n: 2 }]);
});

test("a file that an editor saved is read, less the lines that are no objects", () => {
  const box = sandbox({ log: '\ufeff{"n":1}\r\n\r\n[1]\r\nnull\r\n{"n":2}' });
  expect(readJsonLines(box.path("log"))).toEqual([{ n: 1 }, { n: 2 }]);
  expect(readJsonLines(box.path("log"), 14)).toEqual([{ n: 1 }]);
  expect(readJsonLines(box.path("missing"))).toEqual([]);
});
