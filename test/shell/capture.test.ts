import { expect, test } from "vitest";
import { Capture } from "../../mcp-servers/shell/capture.ts";
import { sandbox } from "../support/sandbox.ts";

function takes(chunks, { limit = 1000, encoding = "gb18030" } = {}) {
  const capture = new Capture(sandbox().home, limit, encoding);
  return chunks.map((chunk, index) => {
    capture.add(Buffer.from(chunk));
    return capture.take({ moreMayCome: index < chunks.length - 1 });
  });
}

test.each([
  ["\x1b[1;31mFAILED\x1b[0m 因为", "FAILED 因为"],
  ["\x1b[38;2;1;2;3m丛\x1b(B\x1b[m", "丛"],
  ["10%\r\x1b[2K100%\r\x1b[K\nnext", "100%\nnext"],
  ["\x1b]8;;https://example.com\x07link\x1b]8;;\x07", "link"],
])("%j is given as plain text", (printed, text) => expect(takes([printed])).toEqual([text]));

test("wherever running output is taken, no character or colour code is torn", () => {
  const bytes = Buffer.from("ok\x1b[32m连接😀\x1b[0m中");
  for (let cut = 0; cut <= bytes.length; cut++) {
    expect(takes([bytes.subarray(0, cut), bytes.subarray(cut)]).join("")).toBe("ok连接😀中");
  }
});

test("long output is cut between characters", () => {
  for (const limit of [100, 102, 104]) expect(takes(["中".repeat(500)], { limit })[0]).toMatch(/^中+\n\[….*…]\n中+$/);
});

test("output that is not UTF-8 is read in files.encoding", () => {
  expect(takes([Buffer.from("crème", "latin1")], { encoding: "windows-1252" })).toEqual(["crème"]);
});

test("lines of UTF-16 with no BOM are not taken for a progress bar", () => {
  expect(takes([Buffer.from("one\r\ntwo\r\n", "utf16le")])).toEqual(["one\ntwo"]);
});
