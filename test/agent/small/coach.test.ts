import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { call } from "../../support/model.ts";
import { scripted, toolNames } from "../scripted.ts";

const small = { small: true };
const constrained = { small: true, toolCalls: "constrained" };
const files = { "a.txt": "one\nwrong\nthree\n", "notes.md": "Some notes.\n" };
const CHECK = "grep -q right a.txt || { echo still bad; false; }";
const FIX = { path: "a.txt", old_string: "wrong", new_string: "right" };
const json = (name, args) => JSON.stringify({ thought: "So.", name, arguments: args });
const answer = json("answer", { text: "Done." });
const choicesIn = (request) => request.response_format.json_schema.schema.anyOf.map(({ properties }) => properties);
const namesIn = (request) => [...new Set(choicesIn(request).map(({ name }) => name.const))];

test("a small model starts with few tools, the files and the check's output", async () => {
  const { model, ask } = await scripted([call("files__edit", FIX), "Done."], { files, model: small });
  expect((await ask("Fix a.txt", "--check", CHECK)).code).toBe(0);
  const [first, second] = model.requests;
  expect(toolNames(first)).toHaveLength(8);
  expect(first.messages.at(-1).content).toMatch(/notes\.md.*one\nwrong\nthree.*still bad.*The task: Fix a\.txt$/s);
  expect(model.results()[0]).toContain("one\nright\nthree");
  expect(second.messages.at(-1).content).toContain("The check passes");
});

test("any other model gets the prompt alone", async () => {
  const { model, ask } = await scripted([call("files__edit", FIX), "Done."], { files });
  await ask("Fix a.txt");
  expect(model.requests[1].messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
  expect(model.requests[0].messages[1].content).toBe("Fix a.txt");
  expect(model.requests[0].temperature).toBeUndefined();
});

test("the briefing leaves out what a rule denies, and hidden files that were not named", async () => {
  const { model, ask } = await scripted([answer], {
    files: { ...files, "private.txt": "hush", ".token": "hidden-value" },
    model: constrained,
    permissions: { deny: ["read(private.txt)"] },
  });
  await ask("What is in private.txt?");
  const sent = JSON.stringify(model.requests);
  expect(sent).toContain("Some notes.");
  expect(sent).not.toMatch(/hush|hidden-value/);
});

test("each request only adds to the one before, whatever the schema allows", async () => {
  const miss = json("files__edit", { path: "a.txt", old_string: "one", new_string: "two" });
  const { model, ask } = await scripted([miss, json("files__edit", FIX), answer], { files, model: constrained });
  expect((await ask("Change a.txt", "--check", CHECK)).code).toBe(0);
  const [first, second, third] = model.requests;
  expect(second.messages.slice(0, first.messages.length)).toEqual(first.messages);
  expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages);
  expect(model.requests.map((request) => namesIn(request).includes("answer"))).toEqual([false, false, true]);
});

test("the line to edit is picked from the file as it is now", async () => {
  const { model, ask } = await scripted([json("files__edit", FIX), answer], { files, model: constrained });
  await ask("Fix a.txt");
  const lines = (request) =>
    choicesIn(request)
      .find(({ arguments: { properties } }) => properties.path?.const === "a.txt")
      .arguments.properties.old_string.enum.filter((part) => !part.includes("\n"));
  expect(model.requests.map(lines)).toEqual([
    ["one", "wrong", "three"],
    ["one", "right", "three"],
  ]);
});

test("a model whose calls are refused may say so", async () => {
  const edit = json("files__edit", FIX);
  const { model, ask } = await scripted([edit, edit, answer, answer], { files, model: constrained, permissions: {} });
  await ask("Fix a.txt");
  expect(namesIn(model.requests[2])).toContain("answer");
});

test("a test is not changed to make the check pass, unless the request asks for that", async () => {
  const script = [call("files__write", { path: "./test_a.py", content: "pass\n" }), "Done.", "Done."];
  for (const [request, after] of [
    ["Fix a.txt", "assert False\n"],
    ["Update the tests", "pass\n"],
  ]) {
    const { box, ask } = await scripted(script, { files: { "test_a.py": "assert False\n" }, model: small });
    await ask(request, "--check", "true");
    expect(box.read("test_a.py")).toBe(after);
  }
});

test("a part of a file is not written over the whole", async () => {
  const write = (content) => call("files__write", { path: "a.txt", content });
  const script = [write("four\n"), write(`${files["a.txt"]}four\n`), "Done."];
  const { box, model, ask } = await scripted(script, { files, model: small });
  await ask("Put four at the end of a.txt");
  expect(model.results()[0]).toContain("would lose the rest of a.txt");
  expect(box.read("a.txt")).toBe("one\nwrong\nthree\nfour\n");
});

test("an answer that only describes the change is sent back", async () => {
  const { box, ask } = await scripted(["It should be right.", call("files__edit", FIX), "Done."], {
    files,
    model: small,
  });
  expect((await ask("Fix a.txt")).result.text).toBe("Done.");
  expect(box.read("a.txt")).toContain("right");
});

const miss = call("files__edit", { path: "a.txt", old_string: "one", new_string: "two" });

test.each([
  ["UTF-8 with a BOM and CRLF", Buffer.from("\uFEFFone\r\nwrong\r\n中文")],
  ["GBK", iconv.encode("one\nwrong\n中文\n", "gbk")],
])("a wrong guess in %s is taken back exactly, and is not shown to the model", async (_, bytes) => {
  const { box, model, ask } = await scripted([miss, { status: 400 }], { files: { "a.txt": bytes }, model: small });
  expect((await ask("Fix a.txt", "--check", CHECK)).code).toBe(1);
  expect(readFileSync(box.path("a.txt"))).toEqual(bytes);
  expect(model.requests[1].messages).toEqual(model.requests[0].messages);
});

test.each([
  ["bytes that cannot be decoded", "one\nwrong\ncaf\xe9\n"],
  ["mixed line ends", "one\r\nwrong\nthree\n"],
])("a guess in a file with %s stays, since a write would change more", async (_, text) => {
  const bytes = Buffer.from(text, "latin1");
  const { box, ask } = await scripted([miss, { status: 400 }], { files: { "a.txt": bytes }, model: small });
  await ask("Fix a.txt", "--check", CHECK);
  expect(readFileSync(box.path("a.txt"), "latin1")).toBe(text.replace("one", "two"));
});

test("a fix that takes two changes is reached, even with no retries", async () => {
  const script = [miss, miss, miss, call("files__edit", FIX), "Done."];
  const { box, ask } = await scripted(script, { files, model: small });
  expect((await ask("Fix a.txt", "--check", `grep -q two a.txt && ${CHECK}`, "--retries", "0")).code).toBe(0);
  expect(box.read("a.txt")).toBe("two\nright\nthree\n");
});

test("changes that never make the check pass end the run", async () => {
  const script = ({ n }) => call("files__write", { path: "a.txt", content: `one\nwrong ${n}\nthree\n` });
  const { code, result } = await (await scripted(script, { files, model: small })).ask("Fix a.txt", "--check", CHECK);
  expect([code, result.steps, result.error.code]).toEqual([1, 10, "agent.check_failed"]);
});

test("a file outside the listing can be read when the request names it", async () => {
  const { model, ask } = await scripted([answer], { files: { "../notes.txt": "x" }, model: constrained });
  await ask("Summarise ../notes.txt");
  expect(namesIn(model.requests[0])).toContain("files__read");
});
