import { expect, onTestFinished, test } from "vitest";
import { englishIn } from "../support/english.ts";
import { call, scriptedModel } from "../support/model.ts";
import { eventsOf, sandbox } from "../support/sandbox.ts";
import { openTerminal } from "../support/terminal.ts";

const CHINESE_SYSTEM = { LANG: "zh_CN.UTF-8" };
const ASKED = { DESKHAND_LANG: "zh" };
const MISUSE = ["task", "frobnicate"];

function terminalOf(box, args, env) {
  const terminal = openTerminal(box, args, { env });
  onTestFinished(() => terminal.close());
  return terminal;
}

test("the system's language is used on a terminal, but not in a pipe", async () => {
  const box = sandbox({}, CHINESE_SYSTEM);
  const terminal = terminalOf(box, MISUSE);
  expect((await box.run(MISUSE)).stderr).toContain('There is no command "task frobnicate".');
  expect(await terminal.exited).toBe(2);
  expect(terminal.text()).toContain("没有“task frobnicate”这个命令。");
  expect(englishIn(terminal.text())).toEqual([]);
});

test.each([
  ["the variable", ASKED, undefined, "用法"],
  ["the config, as people write it", {}, "ZH-cn", "用法"],
  ["the variable, over the config", { DESKHAND_LANG: "en" }, "zh", "Usage"],
  ["nothing in the agent's shell", { ...ASKED, DESKHAND_AGENT: "1" }, undefined, "Usage"],
  ["nothing but a warning, if it is unknown", { DESKHAND_LANG: "xx" }, undefined, "Set it to auto, en or zh."],
])("a pipe follows %s", async (_, env, language, expected) => {
  const box = sandbox({}, env);
  box.configure({ language });
  expect((await box.run(MISUSE)).stderr).toContain(expected);
});

test("the faults of a config are told in its own language", async () => {
  const config = "language: zh\nlimits:\n  steps: 0\n  minuts: 3\nshell:\n  timeout: 五\nmodel:\n  toolCalls: maybe\n";
  const { code, stderr } = await sandbox({ "agent.config.yaml": config }).run(["run", "hello"]);
  expect(code).toBe(2);
  expect(
    stderr
      .replaceAll(/^.*agent.config.yaml:/gm, "")
      .trim()
      .split("\n")
      .sort(),
  ).toEqual([
    "3：limits.steps：必须大于 0",
    "4：limits.minuts：未知的键。你是不是想写 minutes？",
    "6：shell.timeout：应为数字",
    "8：model.toolCalls：只能是 auto、native、text、constrained",
  ]);
});

test.each([
  [["--nope"], "未知的选项 --nope。"],
  [["--config"], "--config 需要一个值。"],
  [["--sandbox=1"], "--sandbox 不接受值。"],
])("the fault in %j is told in Chinese", async (flags, expected) => {
  expect((await sandbox({}, ASKED).run(["run", ...flags])).stderr).toContain(expected);
});

test("a question takes 是", async () => {
  const box = sandbox({ "agent.config.yaml": "permissions:\n  allow: [write]\n" });
  const terminal = terminalOf(box, ["trust"], CHINESE_SYSTEM);
  await terminal.sees("是否信任这些设置？");
  terminal.press("是\r");
  expect(await terminal.exited).toBe(0);
  expect((await box.run(["trust"])).stdout).toContain("Nothing in this project waits");
});

/** A run with a failed call, a refused one and a failed check, always in the same folder. */
async function eventfulRun(box, env, flags = []) {
  const calls = [call("files__read", { path: "none.txt" }), call("files__write", { path: "a.txt", content: "a" })];
  const model = await scriptedModel([...calls, "好了", "好了"]);
  const args = ["run", "修一下", ...model.flags, "--check", "exit 1", "--retries", "1", ...flags];
  return { ...(await box.run(args, { env })), requests: model.requests };
}

test("a run's --json and its requests to the model are the same in both languages", async () => {
  const box = sandbox();
  const runs = [
    await eventfulRun(box, {}, ["--json"]),
    await eventfulRun(box, ASKED, ["--json"]),
    await eventfulRun(box, ASKED),
  ];
  const [inEnglish, inChinese, forPerson] = runs;
  const steady = (stdout) =>
    JSON.stringify(eventsOf(stdout), (key, value) => (/^(session|ms|seconds|time)$/.test(key) ? undefined : value));
  expect(inEnglish.requests).toHaveLength(4);
  expect(steady(inChinese.stdout)).toBe(steady(inEnglish.stdout));
  expect(inChinese.stderr).toBe(inEnglish.stderr);
  for (const { code, requests } of runs) expect({ code, requests }).toEqual({ code: 1, requests: inEnglish.requests });
  expect(forPerson.stderr).toContain("none.txt 不存在。");
  expect(forPerson.stderr).toContain("已拒绝：“新建 a.txt”需要批准");
  expect(englishIn(forPerson.stderr)).toEqual([]);
});

test("the outcomes of the file, shell and board tools are Chinese for a person, and English for the model", async () => {
  const model = await scriptedModel([
    call("files__write", { path: "a", content: "a" }),
    call("shell__run", { command: "echo 你好" }),
    call("kanban__task_create", { title: "发布" }),
    "好了",
  ]);
  const { stderr } = await sandbox({}, ASKED).run(["run", "试试", ...model.flags, "--allow", "write"]);
  expect(stderr).toMatch(/已新建 a，共 1 行。.*你好 \[退出码 0\].*已创建 tsk_\w+ 发布/s);
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/Created a, 1 line\..*\[Exit code 0\.\].*Created tsk_/);
});

test("doctor speaks Chinese", async () => {
  const { stdout } = await sandbox({}, ASKED).run(["doctor"]);
  expect(stdout).toMatch(/^正常 {2}服务器 files {7}\d+ 个工具$/m);
  expect(stdout).toMatch(/^失败 {2}模型 .*\n( .*\n)? +解决办法：/m);
  expect(englishIn(stdout)).toEqual([]);
});
