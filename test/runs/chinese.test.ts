// Each record is written by one process and read by another, which has only what was stored to translate it by.
import { expect, onTestFinished, test } from "vitest";
import { tell, useLanguage } from "../../src/messages/telling.ts";
import { awayEntries } from "../../src/runs/away.ts";
import { logNotesIn, withoutOrigins } from "../../src/runs/pool/details.ts";
import { toldLog } from "../../src/runs/told.ts";
import { describeWith } from "../support/needs.ts";
import { project, write } from "./night.ts";

const ZH = { env: { DESKHAND_LANG: "zh" } };

async function speakChinese() {
  await useLanguage("zh", ["screen"]);
  onTestFinished(() => useLanguage("en", []));
}

describeWith(["git"], "jobs in Chinese", () => {
  test("a scheduled night is stored in English, and its result, log and journal are read in Chinese", async () => {
    const { box, all } = await project({ "a.txt": "a\n" }, ["spoil"], () => [write("bad"), "Spoilt."]);
    const work = ["--work", "--allow", "write", "--check", "test ! -f bad", "--retries", "0"];
    const added = await box.run(["job", "add", ...work, "--at", "马上", "--timeout", "一个半小时"], ZH);
    expect(added.stdout, added.stderr).toMatch(/^已添加 job_1，运行时间为 \d+年\d+月\d+日（周.）/);
    const run = await box.reaches("job_1", "completed");
    const blocked = "The check `test ! -f bad` still failed after 1 attempt.";
    expect(run.result).toContain(blocked);
    expect(all().spoil.blocked_reason).toContain(blocked);

    const [status, log, json] = await Promise.all([
      box.run(["job", "status", "job_1"], ZH),
      box.run(["job", "log", "job_1"], ZH),
      box.json(["job", "status", "job_1"], ZH),
    ]);
    const told = "尝试 1 次后，检查命令 `test ! -f bad` 仍未通过。";
    expect(status.stdout).toMatch(/^job_1 +completed +\S+ +work +处理看板上的任务\n/);
    expect(status.stdout).toContain("最长运行 90 分钟");
    expect(status.stdout).toContain(told);
    expect(log.stdout).toContain("正在检查：test ! -f bad");
    expect(log.stdout).toMatch(/已新建 bad，.*^共 \d+ 步，/ms);
    expect(json.result).toBe(run.result);
    expect(JSON.stringify(json)).not.toMatch(/\p{sc=Han}|origins/u);
    expect(box.read(json.runs[0].log)).toContain("Checking: test ! -f bad");

    await speakChinese();
    const entries = awayEntries({ since: 0, until: Date.now() }, box.home);
    expect(JSON.stringify(entries)).not.toMatch(/\p{sc=Han}|origins/u);
    const task = entries.find(({ title }) => title === "spoil");
    expect(tell(task.detail)).toContain(told);
    expect(tell(task.facts.Tokens)).toMatch(/^输入 [\d,]+，输出/);
    expect(tell(entries.find(({ job }) => job).detail)).toContain("已完成 0 个，受阻 1 个，待办 0 个。");
  });
});

test("a log with more sentences than are remembered is told from its first line to its last", async () => {
  await speakChinese();
  const notes = Array.from({ length: 1500 }, (_, row) => ({
    text: `row ${row}, done`,
    origins: [{ code: "jobs.row_ended" as const, data: { row, status: "done", reason: "" } }],
  }));
  const log = notes.map(({ text }) => `${text}\nits own output\n`).join("");
  expect(toldLog(log, notes, tell)).toBe(notes.map((_, row) => `数据第 ${row} 行，已完成\nits own output\n`).join(""));
});

test("of the origins in the pool's database, those that make sense are learnt, and none is passed on", async () => {
  await speakChinese();
  const origins = [null, { code: "constructor", data: {} }, { code: "pool.took_rows", data: { count: 731 } }];
  const stored = { session: "s", origins, log_notes: [7, { text: "x", origins: "none" }] };
  expect(withoutOrigins(stored)).toEqual({ session: "s" });
  expect(tell("This worker took 731 rows.")).toBe("此工作进程处理了 731 行。");
  expect(logNotesIn(stored)).toEqual([{ text: "x", origins: [] }]);
});
