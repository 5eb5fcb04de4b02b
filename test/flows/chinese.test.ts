// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { parse } from "csv-parse/sync";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RowProgress } from "../../src/cli/flow/row-progress.ts";
import { runDataFile } from "../../src/flows/rows/run-file.ts";
import { tell, useLanguage } from "../../src/messages/telling.ts";
import { columnsOf } from "../../src/platform/columns.ts";
import { sandbox } from "../support/sandbox.ts";
import { flowOnFakeDesktop, widget } from "./on-fake-desktop.ts";

beforeEach(() => useLanguage("zh", ["screen", "stderr"]));
afterEach(() => {
  vi.unstubAllEnvs();
  return useLanguage("en", []);
});

test("a flow's steps and faults are told in Chinese, with the file and line", async () => {
  const box = sandbox(
    {
      "good.yaml": "version: 1\napp: a\nsteps:\n  - if: Ready\n    then:\n      - type: So. Nothing changed. Yes\n",
      "bad.yaml": "version: 1\napp: a\nsteps:\n  - type: {into: b}\n  - key: Ctrl+A+B\n",
    },
    { DESKHAND_LANG: "zh" },
  );
  const [good, bad] = await Promise.all(["good.yaml", "bad.yaml"].map((file) => box.run(["flow", "check", file])));
  expect(good.stdout).toBe("   4  如果“Ready”出现\n   6    输入“So. Nothing changed. Yes”\ngood.yaml 校验通过。\n");
  expect(bad.stderr).toMatch(/bad\.yaml:4.*text 和 secret 必须二选一\n.*bad\.yaml:5：组合键“Ctrl\+A\+B”无效/);
});

test("the question about a flow stays English for a program, and is told to a person", async () => {
  const text = "version: 1\napp: app\nsteps:\n  - focus: Desk\n  - type: So. Nothing changed. Yes\n";
  const { run } = flowOnFakeDesktop(text, [], { gui: { confirm: true } });
  const ask = vi.fn(async () => ({ action: "decline" }));
  await expect(run({ ask })).rejects.toMatchObject({ code: "flows.declined" });
  const [{ title, preview }] = ask.mock.calls[0];
  expect([title, tell(title)]).toEqual(["Replay f.yaml: 2 steps in app", "回放 f.yaml：在 app 中执行 2 个步骤"]);
  expect(tell(preview)).toBe("切换到窗口“Desk”\n输入“So. Nothing changed. Yes”");
});

function chore() {
  const text = "version: 1\napp: app\nsteps:\n  - focus: Desk\neach_row:\n  - click: ${name}\n";
  const { box, load, options, clicks } = flowOnFakeDesktop(text, [widget("button", "Save", 0)], {
    gui: { timeout: 0.1 },
  });
  box.write("data.csv", "name\nSave\nQuit\n");
  return {
    clicks,
    failedRow: () => parse(box.read("out.csv"), { bom: true, columns: true })[1],
    decide: (status) => box.write("out.csv", box.read("out.csv").replace(",failed,", `,${status},`)),
    enter: async (more = {}) =>
      runDataFile(load({ forRows: true }), { data: "data.csv", out: "out.csv", ...more }, await options()),
  };
}

test("the results' message changes language only on request, and --resume goes on in either", async () => {
  const { enter, failedRow, decide, clicks } = chore();
  const english = /^f\.yaml:6: click "Quit": Cannot find "Quit"\..* \[row 3, flow-\w+\]$/;
  vi.stubEnv("DESKHAND_LANG", "");
  await enter();
  expect(failedRow()).toEqual({ name: "Quit", status: "failed", message: expect.stringMatching(english) });

  vi.stubEnv("DESKHAND_LANG", "zh");
  decide("未运行");
  const { problems } = await enter({ resume: true });
  const chinese = /^f\.yaml:6：单击“Quit”：找不到“Quit”。[^a-z]* \[row 3, flow-\w+\]$/;
  expect(failedRow()).toEqual({ name: "Quit", status: "failed", message: expect.stringMatching(chinese) });
  expect(problems).toEqual([{ row: 3, status: "failed", message: expect.stringMatching(english), values: {} }]);

  await useLanguage("en", []);
  decide("ｄｏｎｅ");
  expect(await enter({ resume: true })).toMatchObject({ status: "done", rows: { done: 2 } });
  expect(clicks()).toEqual(["Save"]);
});

test.each([
  [80, /1\/3 行，失败 1 行，还需 2 分钟$/],
  [40, /1\/3 行，失败$/],
])("the progress of rows fits %i columns", (columns, ending) => {
  const written = [];
  let now = 0;
  const progress = new RowProgress({ isTTY: true, columns, write: (text) => written.push(text) }, () => now);
  progress.begin(3);
  now = 60_000;
  progress.rowEnded({ number: 2 }, { status: "failed", message: "Nothing changed." });
  expect(written).toContain("第 2 行失败：没有任何变化。\n");
  const bar = written.at(-1).slice(1, -3);
  expect(bar).toMatch(ending);
  expect(columnsOf(bar)).toBeLessThan(columns);
});
