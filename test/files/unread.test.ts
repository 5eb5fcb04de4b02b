import { expect, test } from "vitest";
import { hashOf } from "../../src/checkpoints/state.ts";
import { builtInServer } from "../support/mcp.ts";
import { workbench } from "./workbench.ts";

const project = workbench("files", ["write"]);
const replace = (box, path = "a") => box.text("write", { path, content: "new\n" });

test("a write over an unread file is refused with its text, which then counts as read", async () => {
  const box = project({ a: "one\ntwo\n" });
  const refusal = await box.call("write", { path: "a", content: "new\n" });
  expect(refusal.text).toMatch(/^Nothing was written: a exists, and you have not read it\..*\n1\tone\n2\ttwo$/);
  expect(refusal._meta["deskhand/details"].error).toMatchObject({ code: "files.unread", data: { name: "a" } });
  expect(box.read("a")).toBe("one\ntwo\n");
  expect(await replace(box)).toBe("Replaced a, 1 line.");
});

test("a part of a file is not the whole, but all its parts are", async () => {
  const box = project({ a: "1\n2\n3\n", b: "1\n2\n3\n", c: "1\n2\n" });
  for (const path of ["a", "b"]) await box.call("read", { path, limit: 2 });
  await box.call("read", { path: "b", offset: 3 });
  await box.call("edit", { path: "c", old_string: "1", new_string: "0" });
  expect(await replace(box, "a")).toMatch(/not read all of it.*from line 3:\n3\t3$/);
  expect(await replace(box, "b")).toMatch(/^Replaced/);
  expect(await replace(box, "c")).toMatch(/^Nothing was written/);
});

test("a refusal that cannot show the whole file is not a read of it", async () => {
  const files = { a: "a line of text\n".repeat(1000), wide: "x".repeat(3000), binary: Buffer.of(0, 1) };
  const box = project(files, { model: { contextWindow: 4096 } });
  const first = await replace(box);
  expect(first).toMatch(/read the rest.*More follows/s);
  expect(first.length).toBeLessThan(2700);
  for (const path of ["a", "wide", "wide", "binary", "binary"]) expect(await replace(box, path)).toMatch(/^Nothing/);
});

test("what is empty, attached, or the model's own needs no read, until another session begins", async () => {
  const box = project({ empty: "", attached: "text", stale: "text" });
  box.scope.attached = { [box.path("attached")]: hashOf("text"), [box.path("stale")]: hashOf("earlier") };
  await box.call("write", { path: "own", content: "old" });
  await box.call("edit", { path: "own", old_string: "old", new_string: "older" });
  await box.call("move", { from: "own", to: "moved" });
  for (const path of ["empty", "attached", "moved"]) expect(await replace(box, path)).toMatch(/^Replaced/);
  expect(await replace(box, "stale")).toMatch(/^Nothing/);
  box.scope.session = "next";
  expect(await box.text("write", { path: "moved", content: "" })).toMatch(/^Nothing/);
});

test("the refusal shows nothing that may not be read", async () => {
  const box = project({ "../outside/a": "hunter2" }, { permissions: { allow: ["write(../outside/**)"] } });
  expect(await replace(box, "../outside/a")).toMatch(/^Refused: "Read .* needs approval/);
});

test("another host replaces a file without reading it", async () => {
  const box = project({ a: "old" });
  const server = await builtInServer(box, "files");
  expect((await server.call("write", { path: "a", content: "new" })).text).toBe("Replaced a, 1 line.");
});

test("only a small model is shown the edited lines", async () => {
  const box = project({ a: "a\nb\nc\nd\ne\nf\ng\n" });
  expect(await box.text("edit", { path: "a", old_string: "g", new_string: "G" })).toBe("Edited a at line 7.");
  box.scope.small = true;
  expect(await box.text("edit", { path: "a", old_string: "d", new_string: "D\nD" })).toBe(
    "Edited a at line 4. Lines 2 to 7 are now:\nb\nc\nD\nD\ne\nf",
  );
});

test("a write over a file that changed since it was read is refused with its new text", async () => {
  const box = project({ a: "old\n" });
  await box.call("read", { path: "a" });
  box.write("a", "the user's\n");
  expect(await replace(box)).toMatch(/^Nothing was written: a has changed since you read it\..*\n1\tthe user's$/);
  expect(await replace(box)).toBe("Replaced a, 1 line.");
});

test("a small model gets a file's text without line numbers", async () => {
  const box = project({ a: "one\n\ttwo\nthree\n", b: "one\n" });
  box.scope.small = true;
  expect(await box.text("read", { path: "a", limit: 2 })).toBe("one\n\ttwo\n[More follows: read on with offset 3.]");
  expect(await replace(box, "b")).toMatch(/It holds:\none$/);
});
