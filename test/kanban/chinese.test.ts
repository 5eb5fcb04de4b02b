import { expect, onTestFinished, test } from "vitest";
import { needsNotifier } from "../../src/companion/needs.ts";
import { claimTask } from "../../src/kanban/claim.ts";
import { parseDay } from "../../src/kanban/day.ts";
import { describeTask } from "../../src/kanban/describe.ts";
import { listTasks } from "../../src/kanban/list.ts";
import { needsOf } from "../../src/kanban/mood.ts";
import { startPresence } from "../../src/kanban/presence.ts";
import { parseStatuses } from "../../src/kanban/spelling.ts";
import { dayOf } from "../../src/kanban/time.ts";
import { blockTask, updateTask } from "../../src/kanban/update.ts";
import { wordingOn } from "../../src/kanban/wording.ts";
import { sentence } from "../../src/messages/index.ts";
import { useLanguage } from "../../src/messages/telling.ts";
import { NOON, testBoard } from "./board.ts";

test("search finds Chinese without spaces, and takes full-width letters on either side", () => {
  const { board, add } = testBoard();
  const titles = ["串口输出有乱码", "重写字符串接口", "修复 login 页面", "更新ＡＰＩ文档", "Fix the API", "第 3 步"];
  const [serial, strings, login, docs, api, step] = titles;
  const ids = titles.map((title) => add(title, { tags: title === login ? ["前端"] : [] }));
  for (const note of ["波特率不对", "Later"]) updateTask(board, "a", ids[4], { note });
  const expected = {
    ...{ 串口: [serial], 串口乱码: [serial], 串口的乱码: [serial], "乱码，串口": [serial], 口: [serial, strings] },
    ...{ 修复login页面: [login], 页面修复: [login], 前端页面: [login], "＃前端": [login], "#端": [] },
    ...{ api: [docs, api], ＡＰＩ: [docs, api], api文档: [docs], 第３步: [step], 第4步: [] },
    ...{ 波特率: [api], 串口文档: [], "？": [] },
  };
  const found = (search) => listTasks(board, { search, order: "created" }).map(({ title }) => title);
  expect(Object.fromEntries(Object.keys(expected).map((search) => [search, found(search)]))).toEqual(expected);
});

test("days and statuses are read in Chinese", () => {
  const days = {
    ...{ 今天: "2026-03-11", 前天: "2026-03-09", "３天前": "2026-03-08", 十二天前: "2026-02-27" },
    ...{ "2026 年 3 月 1 号": "2026-03-01", 二〇二五年十月二十日: "2025-10-20" },
    ...{ "3月11日": "2026-03-11", 十二月三十一号: "2025-12-31" },
  };
  for (const [text, day] of Object.entries(days)) expect(dayOf(parseDay(text, NOON)), text).toBe(day);
  for (const text of ["2月30日", "13月1日", "明天", "10号"]) expect(() => parseDay(text, NOON)).toThrow(/year first/);
  expect(parseStatuses("待办、已完成，ｂｌｏｃｋｅｄ")).toEqual(["todo", "done", "blocked"]);
  expect(parseStatuses("未完成")).toEqual(["todo", "in_progress", "blocked"]);
});

test("task and report tell what another process stored, and keep what scripts read", async () => {
  const { box, board, project, add } = testBoard({ start: Math.floor(Date.now() / 1000) });
  const [id, held] = [add("发布"), add("构建")];
  blockTask(board, "a", id, `${sentence("board.not_deleted", { id: "x" })}\nThe model's own words.`);
  claimTask(board, "a", { project, id: held });
  const run = async (...args) => (await box.run(args, { env: { DESKHAND_LANG: "zh" } })).stdout;
  const fullWidth = id.replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  const [list, shown, report, json, english] = await Promise.all([
    run("task", "list", "--status", "进行中"),
    run("task", "show", fullWidth),
    run("report", "周报", "今天"),
    run("report", "--json", "前天"),
    box.run(["report", "--json", "前天"]),
  ]);
  const timeless = (text) => text.replace(/"seconds_spent":\d+/g, "");
  expect(list).toBe(`${held} [in_progress] P3 构建 (Agent a（PID ${process.pid}）正在处理)\n`);
  expect(shown).toMatch(
    /\n受阻原因：x 没有被删除。\nThe model's own words.\n历史记录：\n {2}\d+年.*创建：标题、状态、优先级\n/,
  );
  expect(report).toMatch(/^# project，\d+年.*至\d+年.*\n\n已完成 0 个，受阻 1 个/);
  expect(report).toContain(`## 当前受阻\n\n- 发布（${id}）：x 没有被删除。`);
  expect(json).toContain("x is not deleted.");
  expect(timeless(json)).toBe(timeless(english.stdout));
});

test("a long question that waits is announced in Chinese, while a model still reads English", async () => {
  await useLanguage("zh", ["screen"]);
  onTestFinished(() => useLanguage("en", []));
  const { board, box, path, add } = testBoard();
  const presence = startPresence({ session: "c", folder: box.project, path, now: board.now });
  onTestFinished(() => presence.close());
  presence.waiting(sentence("board.no_folder", { folder: "x".repeat(300) }));
  const { id } = blockTask(board, "a", add("Deploy"), sentence("board.no_title"));
  const sent = [];
  const announce = needsNotifier({ notify: true, notifyAfter: 0, speak: false }, board.now, (told) => sent.push(told));
  announce(needsOf(board, wordingOn("screen")));
  expect(sent).toMatchObject([
    { title: "Deskhand 需要你处理", body: expect.stringMatching(/^等待你批准：找不到文件夹 x+…（另有 1 项）$/) },
  ]);
  expect(describeTask(board, id)).toContain("Blocked: A task needs a title.");
  presence.waiting(undefined);
  expect(board.column("SELECT owner FROM origins")).toEqual([id]);
});
