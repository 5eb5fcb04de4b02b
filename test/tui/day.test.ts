import { execFileSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { expect, test } from "vitest";
import { calls, scripted } from "../agent/scripted.ts";
import { call } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { ctrl, KEY } from "../support/terminal.ts";
import { startSession, terminalIn } from "./session.ts";

const run = (command) => call("shell__run", { command });
const EXECUTE = { args: ["--allow", "execute"] };

const AN_HOUR = `ls -la
git status
git log --oneline -10
cat package.json
find . -name '*.js' -not -path './.git/*' | head -50
grep -rn "export" src | head -20
wc -l src/*.js
npm test
sed -n '1,40p' src/sum.js
npm test 2>&1 | tail -20
git diff
node src/main.js 1 2
npm run lint
git diff --stat
node src/main.js 3 4 | head -3
npm test -- --test-name-pattern=sum
git add -A
git status --short
git commit -m "Sum any number of values"
git show --stat HEAD
mkdir -p docs
grep -n "sum(" src/main.js
cd src && ls
npm run lint && npm test
git blame src/sum.js
git branch -a
tail -5 src/main.js
git add src && git commit --allow-empty -m "Tidy up"
git log -p -2 -- src
git diff HEAD~1 --name-only`.split("\n");

const PACKAGE = {
  "package.json": JSON.stringify({
    type: "module",
    scripts: { test: "node src/sum.js --", lint: "node --check src/sum.js" },
  }),
  "src/sum.js": "export const sum = (a, b) => a + b;\n",
  "src/main.js": 'import { sum } from "./sum.js";\nconsole.log(sum(1, 2));\n',
  "../.gitconfig": "[user]\nname = T\nemail = t@example.com\n",
  "../.npmrc": "update-notifier=false\n",
};

describeWith(["bubblewrap", "git"], "thirty commands of an hour's work", () => {
  test.each([
    [[], 5],
    [["--sandbox"], 0],
  ])("with %j, answering always, ask %i questions", async (args, expected) => {
    const { box, model } = await scripted([...AN_HOUR.map(run), "All done."], { files: PACKAGE, permissions: {} });
    execFileSync("sh", ["-c", "git init -q; git add -A; git commit -qm Start; echo >>src/sum.js"], {
      cwd: box.project,
      env: box.env,
    });
    const terminal = terminalIn(box, [...args, "begin"]);
    const asked = () => terminal.text().match(/^\? /gm)?.length ?? 0;
    const isDone = () => terminal.screen().includes("All done.");
    for (let answered = 0; !isDone(); ) {
      const steps = model.requests.length;
      await terminal.until(() => isDone() || asked() > answered || model.requests.length > steps);
      if (asked() === answered) continue;
      await terminal.pick("Yes, always");
      answered++;
    }
    expect(model.results().filter((text) => !text.endsWith("[Exit code 0.]"))).toEqual([]);
    expect([AN_HOUR.length, asked()]).toEqual([30, expected]);
  });
});

test("a proposed rule can be edited, and kept for this session only", async () => {
  const { terminal, box } = await startSession([
    run("touch a1"),
    run("touch a2"),
    run("touch b"),
    "No.",
    run("touch a3"),
  ]);
  await terminal.enter("go");
  await terminal.sees("shell__run(touch *)");
  await terminal.pick("Edit the rule");
  await terminal.sees("Leave it empty");
  terminal.press(ctrl("u"));
  await terminal.enter("touch a*");
  await terminal.pick("Yes, for this session");
  await terminal.sees("│ touch b");
  expect(existsSync(box.path("a2"))).toBe(true);
  await terminal.pick("Yes, once");
  await terminal.sees("No.");
  await terminal.enter("/new");
  await terminal.enter("again");
  await terminal.sees(/│ touch a3.*Yes, once/s);
});

test("the picker takes back files and conversation, and /redo returns the files", async () => {
  const script = [run("printf 1 >a"), "One.", run("printf 2 >a"), "Two.", "Three."];
  const { terminal, box, model } = await startSession(script, EXECUTE);
  for (const [prompt, answer] of [
    ["first wish", "One."],
    ["second wish", "Two."],
  ]) {
    await terminal.enter(prompt);
    await terminal.sees(answer);
  }
  await terminal.enter("/rewind");
  await terminal.pick("second wish");
  await terminal.sees("Would undo turn 2: second wish");
  await terminal.pick("Files and conversation");
  await terminal.until(() => terminal.cursor().line.includes("› second wish"));
  expect(box.read("a")).toBe("1");
  terminal.press(ctrl("u"));
  await terminal.enter("third wish");
  await terminal.sees("Three.");
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/first wish(?!.*second wish).*third wish/);
  await terminal.enter("/redo");
  await terminal.until(() => box.read("a") === "2");
});

test("an interrupted command keeps its output, and its changes can be undone", async () => {
  const { terminal, box, model } = await startSession(
    [run("touch made; echo so $((1 + 1)) far; sleep 600"), "Seen."],
    EXECUTE,
  );
  await terminal.enter("go");
  await terminal.sees("so 2 far");
  terminal.press(KEY.escape);
  await terminal.idle();
  await terminal.enter("/undo");
  await terminal.until(() => !existsSync(box.path("made")));
  await terminal.enter("and?");
  await terminal.sees("Seen.");
  expect(model.results()[0]).toMatch(/so 2 far\n.*interrupted/);
});

test("a running command is sent to the background, shown there, and stopped", async () => {
  const { terminal } = await startSession([run("echo serving $((1 + 1)); sleep 600"), "It runs."], EXECUTE);
  await terminal.enter("go");
  await terminal.sees("serving 2");
  terminal.press(ctrl("b"));
  await terminal.sees(/It runs\..*1 in background/s);
  await terminal.idle();
  await terminal.enter("/jobs");
  await terminal.pick("echo serving");
  await terminal.pick("Stop it");
  await terminal.until(() => terminal.screen().includes("Stopped.") && !terminal.screen().includes("1 in background"));
});

test("a message during a turn holds the calls that have not started", async () => {
  const planned = calls(
    ["shell__run", { command: "until [ -e ../go ]; do sleep 0.05; done" }],
    ["shell__run", { command: "touch made" }],
  );
  const { terminal, box, model } = await startSession([planned, "Held."], EXECUTE);
  await terminal.enter("go");
  await terminal.sees("running for");
  await terminal.enter("do not make it");
  await terminal.sees("queued:");
  box.write("../go", "");
  await terminal.sees("Held.");
  expect([existsSync(box.path("made")), model.results()[1]]).toEqual([false, expect.stringContaining("Not run")]);
});

test("a plan is approved and goes, and a resumed session has its mode and context, and no notes", async () => {
  const script = [
    "The plan: write a.",
    call("files__write", { path: "a", content: "" }),
    { text: "Written.", usage: { input: 64_000, output: 1 } },
  ];
  const { terminal, box } = await startSession(script);
  terminal.press(KEY.shiftTab + KEY.shiftTab);
  await terminal.sees("plan: read-only");
  await terminal.enter("plan it");
  await terminal.pick("Yes, and accept edits");
  await terminal.sees("Written.");
  await terminal.idle();
  const [context] = /[1-9]\d*% context/.exec(terminal.screen());
  terminal.press(ctrl("d"));
  await terminal.exited;

  const second = terminalIn(box, ["--resume"]);
  await second.sees(/Resume which session.*plan it/s);
  second.press(KEY.enter);
  await second.sees(new RegExp(`Written.*${context}.*accepts edits`, "s"));
  expect(second.text()).not.toContain("Planning mode");
});

test("a message is found in the history, finished in the editor, or comes from a saved command", async () => {
  const files = {
    "../edit": '#!/bin/sh\nprintf " and\\r\\nmore\\r\\n" >>"$1"',
    ".claude/commands/review.md": "Review $ARGUMENTS, as in @style",
    style: "Be kind",
  };
  const { terminal, box, model } = await startSession(["One.", "Two.", "Three."], {
    files,
    env: { EDITOR: "../edit" },
  });
  chmodSync(box.path("../edit"), 0o755);
  await terminal.enter("修复 the parser");
  await terminal.sees("One.");
  await terminal.enter("/review a.c");
  await terminal.sees("Two.");
  expect(model.requests[1].messages.at(-1).content).toMatch(/Review a\.c.*Be kind/s);
  terminal.press(ctrl("r"));
  await terminal.sees("Earlier messages");
  terminal.press("修复");
  await terminal.until(() => terminal.cursor().line.includes("修复"));
  terminal.press(KEY.enter);
  await terminal.until(() => terminal.cursor().line.includes("the parser"));
  terminal.press(ctrl("g"));
  await terminal.until(() => terminal.cursor().line.includes("more"));
  terminal.press(KEY.enter);
  await terminal.sees("Three.");
  expect(model.requests[2].messages.at(-1).content).toBe("修复 the parser and\nmore");
});
