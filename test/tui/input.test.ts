import { truncateSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { typedPart, withAttachments } from "../../src/agent/attachments.ts";
import { Composer } from "../../src/tui/input/composer.ts";
import { draftOf, edit, layOut } from "../../src/tui/input/editor.ts";
import { addToHistory, readHistory } from "../../src/tui/input/history.ts";
import { gatherBursts, keysOf, paste } from "../../src/tui/input/keys.ts";
import { sandbox } from "../support/sandbox.ts";

const key = (name) => ({ name, text: "" });

test.each([
  ["one two", "ctrl+w", "one |"],
  ["one two", "alt+b ctrl+k ctrl+a ctrl+y", "two|one "],
  ["a👨‍👩‍👧", "backspace", "a|"],
  ["你好", "left delete", "你|"],
  ["one\ntwo", "ctrl+u", "one\n|"],
  ["one\ntwo", "home left ctrl+k", "one|two"],
  ["one two", "home ctrl+right alt+enter", "one\n| two"],
  ["", "backspace left right delete ctrl+w ctrl+k", "|"],
])("%j after %s is %j", (text, names, expected) => {
  const draft = names.split(" ").map(key).reduce(edit, draftOf(text));
  expect(`${draft.text.slice(0, draft.cursor)}|${draft.text.slice(draft.cursor)}`).toBe(expected);
});

test("a wide character that does not fit goes whole to the next row", () => {
  expect(layOut(draftOf("abc你好"), 4)).toMatchObject({ rows: ["abc", "你好", ""], cursor: { x: 0, y: 2 } });
});

test("an unmarked paste that comes a key at a time is one paste, but Enter after typing is Enter", async () => {
  const keys = [];
  const take = gatherBursts((each) => keys.push(each));
  for (const each of [..."a\rb\r"].flatMap((input) => keysOf(input, {}))) take(each);
  await expect.poll(() => keys).toEqual([{ name: "text", text: "a" }, paste("\nb\n")]);
  for (const each of keysOf("c\r", {})) take(each);
  await expect.poll(() => keys.slice(2)).toEqual([{ name: "text", text: "c" }, key("enter")]);
});

test("going through the history keeps the draft, and a backslash continues a line but not a path", () => {
  const sent = [];
  const composer = new Composer({ history: () => ["old", "new"], complete() {}, submit: (text) => sent.push(text) });
  const after = (...keys) => {
    for (const each of keys) composer.key(typeof each === "string" ? key(each) : each);
    return composer.text;
  };
  expect(after(paste("see \\"), "up", "up", "up")).toBe("old");
  expect(after("down", "down")).toBe("see \\");
  expect(after("enter", paste("C:\\src\\"), "enter")).toBe("");
  expect(sent).toEqual(["see \nC:\\src\\"]);
  expect(after(paste("x".repeat(5000)), "backspace")).toBe("");
});

test("the stored history opens, and a newer one is refused", () => {
  expect(readHistory(join(import.meta.dirname, "fixtures/input-history-1.json"))).toEqual(["fix the build", "你好"]);
  const box = sandbox({ "newer.json": '{"version": 2}' });
  expect(() => addToHistory(box.path("newer.json"), "x")).toThrow("newer Deskhand");
});

test("mentions attach files in any encoding, and nothing that is denied or merely looks like one", async () => {
  const gbk = Buffer.from([0xc4, 0xe3, 0xba, 0xc3, 13, 10]);
  const box = sandbox({
    "gbk.txt": gbk,
    "big.txt": "x".repeat(70_000),
    ".env": "KEY",
    "bad.png": "no",
    "b.com": "mail",
  });
  const from = { project: box.project, mayRead: (path) => !path.endsWith(".env"), resource() {} };
  const typed = "看@gbk.txt,和 (@big.txt). Don't mail a@b.com or @nobody";
  const { text } = await withAttachments(typed, from);
  expect(typedPart(text)).toBe(typed);
  expect(text.slice(typed.length)).toMatch(
    /^\s*<attachment name="gbk.txt">\n你好\n[^x]*big.txt">\nNot attached[^<]*<\/attachment>$/,
  );
  await expect(withAttachments("@.env", from)).rejects.toThrow("deny rule");
  await expect(withAttachments("see bad.png", from)).rejects.toThrow("could not be read as an image");
});

test("an image is found by its path as a terminal drops it, and scaled down", async () => {
  const wide = await sharp({ create: { width: 4000, height: 10, channels: 3, background: "red" } })
    .jpeg()
    .toBuffer();
  const box = sandbox({ "my shot.JPG": wide });
  for (const path of ["my\\ shot.JPG", '"my shot.JPG"', `'${box.path("my shot.JPG")}'`]) {
    const { images } = await withAttachments(`what's ${path} of?`, { project: box.project, mayRead: () => true });
    expect(await sharp(Buffer.from(images[0].data, "base64")).metadata()).toMatchObject({
      format: "jpeg",
      width: 2000,
    });
  }
});

test("a message takes 50 attachments, and an image of 50 MB", async () => {
  const names = Array.from({ length: 51 }, (_, n) => `f${n}`);
  const box = sandbox(Object.fromEntries([...names, "huge.png"].map((name) => [name, ""])));
  truncateSync(box.path("huge.png"), 50e6 + 1);
  const attach = (list) =>
    withAttachments(`@${list.join(" @")}`, { project: box.project, mayRead: () => true, resource() {} });
  expect((await attach(names.slice(1))).text).toContain('name="f50"');
  await expect(attach(names)).rejects.toThrow("at most 50 attachments");
  await expect(attach(["huge.png"])).rejects.toThrow("over the limit of 50 MB");
});
