import { expect, test } from "vitest";
import { isLooping } from "../../../src/model/calls/loops.ts";
import { call } from "../../support/model.ts";
import { scripted } from "../scripted.ts";

const constrained = { small: true, toolCalls: "constrained" };
const json = (name, args) => JSON.stringify({ thought: "So.", name, arguments: args });
const answer = json("answer", { text: "Done." });
const block = (code) => `Here:\n\`\`\`js\n${code}\n\`\`\`\nRun it.`;

test("a script is written as plain code, run, and written again if it did nothing", async () => {
  const run = json("shell__run", { command: "node script.js" });
  const script = [block("// later"), run, block('require("fs").writeFileSync("part-08.txt", "")'), run, answer];
  const { box, model, ask } = await scripted(script, { files: { "a.txt": "" }, model: constrained });
  expect((await ask("Write and run a JavaScript script that makes part-08.txt, part-09.txt and so on")).code).toBe(0);
  expect(model.requests.map(({ response_format }) => response_format !== undefined)).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
  expect(model.requests[0].messages.at(-1).content).toContain("starts at 8, padded with zeros to 2 digits");
  expect(model.requests[2].messages.at(-1).content).toContain("still no part-08.txt");
  expect(box.read("part-08.txt")).toBe("");
});

test("asked to add, a part that is written over a file is appended, with the file's last line end", async () => {
  const script = [call("files__write", { path: "a.py", content: "def b():\n    pass" }), "Done."];
  const { box, ask } = await scripted(script, {
    files: { "a.py": "def a():\n    return 1\n" },
    model: { small: true },
  });
  await ask("Add b to a.py");
  expect(box.read("a.py")).toBe("def a():\n    return 1\ndef b():\n    pass\n");
});

test("it gets the Python that is installed, and neither changes the system nor writes text as a picture", async () => {
  const script = [
    call("shell__run", { command: "py -c 'print(\"py\")'" }),
    call("shell__run", { command: "echo sudo apt install x" }),
    call("files__write", { path: "a.png", content: "x" }),
    "Done.",
  ];
  const { model, ask } = await scripted(script, { model: { small: true } });
  await ask("Try it");
  expect(model.results()).toEqual([
    "py\n[Exit code 0.]",
    expect.stringContaining("did not ask"),
    expect.stringContaining("only text"),
  ]);
});

test("a reply that loops is cut off, and nothing of it is written", async () => {
  const looping = {
    raw(response) {
      const content = `{"thought": "So.", "name": "files__write", "arguments": {"path": "b.txt", "content": "${"again ".repeat(200)}`;
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`);
    },
  };
  const { box, ask } = await scripted([looping, json("files__write", { path: "b.txt", content: "once" }), answer], {
    model: constrained,
  });
  expect([(await ask("Create b.txt")).code, box.read("b.txt")]).toEqual([0, "once"]);
  expect(isLooping(Array.from({ length: 300 }, (_, n) => `row ${n}\n`).join(""))).toBe(false);
});

test("an edit that would break the syntax is refused", async () => {
  const script = [call("files__edit", { path: "a.json", old_string: "1}", new_string: "2" }), "No.", "No."];
  const { box, model, ask } = await scripted(script, { files: { "a.json": '{"a": 1}' }, model: { small: true } });
  await ask("Set a to 2");
  expect([box.read("a.json"), model.results()[0]]).toEqual(['{"a": 1}', expect.stringContaining("syntax error")]);
});

test.each(["Rename tally to count", "把 tally 重命名为 count"])(
  "after %s it is shown what it missed",
  async (request) => {
    const edit = (old_string) =>
      json("files__edit", { path: "a.txt", old_string, new_string: old_string.replace("tally", "count") });
    const files = { "a.txt": "tally = 1\nshow('tally', tallying)\nuse(tally)\n" };
    const { model, ask } = await scripted([edit("tally = 1"), edit("use(tally)"), answer], {
      files,
      model: constrained,
    });
    await ask(request);
    expect(model.requests[1].messages.at(-1).content).toContain("still here:\na.txt: use(tally)\n\n");
    expect(model.requests.map((sent) => JSON.stringify(sent.response_format).includes('"answer"'))).toEqual([
      false,
      false,
      true,
    ]);
  },
);

test("a renaming that loses a file is taken back and guessed afresh, and fails the run in the end", async () => {
  const run = json("shell__run", { command: "bash script.sh" });
  const [wrong, right] = [block("mv a.txt n1.txt; mv b.txt n1.txt"), block("mv a.txt n1.txt; mv b.txt n2.txt")];
  const request = "Write and run a bash script that renames the files to n1.txt, n2.txt and so on";
  const setup = { files: { "a.txt": "a", "b.txt": "b" }, model: constrained };
  const lucky = await scripted([wrong, run, right, run, answer], setup);
  expect([(await lucky.ask(request)).code, lucky.box.read("n1.txt"), lucky.box.read("n2.txt")]).toEqual([0, "a", "b"]);
  expect(lucky.model.requests[2].messages).toEqual(lucky.model.requests[0].messages);
  const early = await scripted(
    [
      block("mv a.txt n0.txt; mv b.txt n1.txt; mv c.txt n2.txt"),
      run,
      block("mv a.txt n1.txt; mv b.txt n2.txt; mv c.txt n3.txt"),
      run,
      answer,
    ],
    { ...setup, files: { ...setup.files, "c.txt": "c" } },
  );
  expect([(await early.ask(request)).code, early.box.read("n3.txt")]).toEqual([0, "c"]);
  const never = await scripted(({ n }) => (n % 2 ? block(`mv a.txt b.txt # ${n}`) : run), setup);
  expect(await never.ask(request)).toMatchObject({
    code: 1,
    result: { text: expect.stringContaining("as they were") },
  });
  expect(["a.txt", "b.txt"].map(never.box.read)).toEqual(["a", "b"]);
});
