import { expect, test } from "vitest";
import { encodingOfCodePage } from "../../src/platform/code-page.ts";
import { Utf16Output, withoutUtf16Nuls } from "../../src/platform/utf16-output.ts";

const little = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

function passed(...chunks: Buffer[]): Buffer {
  const out: Buffer[] = [];
  const output = new Utf16Output((chunk) => out.push(chunk));
  for (const chunk of chunks) output.add(chunk);
  output.flush();
  return Buffer.concat(out);
}

// 上 is 0A 4E, and so has the byte of a line feed in it.
const TEXT = "上海 😀\r\nsecond\r\n";

test.each([
  ["little-endian", [little(TEXT)], TEXT],
  ["big-endian", [little(TEXT).swap16()], TEXT],
  ["with no line end", [little("最后")], "最后"],
  [
    "between other programs' lines",
    [Buffer.from("前\n"), little(TEXT), Buffer.from("后 after\n")],
    `前\n${TEXT}后 after\n`,
  ],
  ["twice", [little(TEXT), little(TEXT)], TEXT + TEXT],
])("UTF-16 is decoded wherever the stream is cut: %s", (_, parts, text) => {
  const bytes = Buffer.concat(parts);
  for (let cut = 0; cut <= bytes.length; cut++) {
    expect(passed(bytes.subarray(0, cut), bytes.subarray(cut)).toString(), `cut at ${cut}`).toBe(text);
  }
});

test("other bytes pass unchanged, even a BOM's inside a line", () => {
  const bytes = Buffer.from([0x61, 0xff, 0xfe, 0x0a, 0xd6, 0xd0, 0x00, 0x0a, 0xff]);
  expect(passed(bytes)).toEqual(bytes);
});

test("UTF-16 with no BOM keeps its ASCII, and other lines keep their NULs", () => {
  const wide = Buffer.from("one\r\ntwo\r\n", "utf16le").toString("latin1");
  expect(withoutUtf16Nuls(`a\0b\n${wide}`)).toBe("a\0b\none\r\ntwo\r\n");
});

test.each([874, 932, 936, 949, 950, 1250, 1252, 1258])("code page %i has a decoder", (page) => {
  expect(new TextDecoder(encodingOfCodePage(page)).encoding).not.toBe("utf-8");
});
