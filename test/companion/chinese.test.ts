// The board's page in Chinese. With SCREENSHOTS=FOLDER, the test leaves pictures there.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { compilePage } from "../../src/companion/page-script.ts";
import { claimTask } from "../../src/kanban/claim.ts";
import { startPresence } from "../../src/kanban/presence.ts";
import { saveResult } from "../../src/kanban/results.ts";
import { blockTask, completeTask, updateTask } from "../../src/kanban/update.ts";
import { saveWorker } from "../../src/kanban/workers.ts";
import { page as english } from "../../src/messages/en/page.ts";
import { sentence } from "../../src/messages/index.ts";
import { recordWork, tokensText } from "../../src/runs/work/journal.ts";
import { testBoard } from "../kanban/board.ts";
import { openBrowser, openPage } from "../support/browser.ts";
import { describeWith } from "../support/needs.ts";
import { daemonSandbox, startDaemon } from "./daemon.ts";

/** Commands, ids, keys and names, which no language translates. */
const UNTRANSLATED =
  /deskhand (report --week( --all)?|work)|npm (ci|test)|\b(tsk|job)_\w+|\/tmp\/\S+|\b(Deskhand|PID|MCP|[Tt]oken|CSV|JSON|Markdown|project|home|bugfix|write)\b/g;

test("each word of the page is used, and its script holds one language and no other catalogue", async () => {
  const files = globSync(join(import.meta.dirname, "../../src/companion/page/*.{ts,tsx}"));
  const source = files.map((file) => readFileSync(file, "utf8")).join("\n");
  expect(Object.keys(english).filter((key) => !new RegExp(`\\bwords\\.${key}\\b`).test(source))).toEqual([]);
  const [en, zh] = await Promise.all([compilePage("en"), compilePage("zh")]);
  expect(en.inputs.filter((file) => /messages\/(zh|en\/index)/.test(file))).toEqual([]);
  expect(zh.inputs.filter((file) => /messages\/(en\/page|\w+\/index)/.test(file))).toEqual([]);
});

function fillBoard({ board, box, path, project, add, beat, wait }) {
  const usage = { inputTokens: 48_210, cachedTokens: 40_960, outputTokens: 1873 };
  const finished = add("修复求和结果的符号", { tags: ["bugfix"] });
  claimTask(board, "a", { project, id: finished });
  for (let step = 0; step < 15; step++) {
    wait(300);
    beat("a", { label: "deskhand work, worker 2" });
    updateTask(board, "a", finished, { priority: 1 + (step % 2) });
  }
  completeTask(board, "a", finished, `减号改成了加号。\n${sentence("work.done")}`);
  const check = { command: "npm test", output: "全部通过" };
  const diff = "--- 求和\n+++ 求和\n@@ -1 +1 @@\n-甲 - 乙\n+甲 + 乙\n";
  saveResult(board, finished, { diff, diffIsCut: true, check, cost: { ...usage, steps: 9, seconds: 4500 } });

  const parent = add("发布 2.0 版", { priority: 4, description: "先在测试环境验证，再通知“客服”同事……" });
  const serial = add("串口输出有乱码", { priority: 1, tags: ["串口", "bugfix"], parent_id: parent });
  add("更新部署文档", { priority: 5, depends_on: [serial] });
  claimTask(board, "a", { project, id: serial });
  updateTask(board, "a", serial, { note: "波特率不对，正在改。" });
  saveWorker(board, "a", { number: 2, doing: "waiting to join", task_id: serial });
  const reason = sentence("work.changes_on", { branch: "受阻/迁移" });
  const blocked = blockTask(board, "a", add("迁移订单表"), reason).id;
  const facts = { Task: blocked, Branch: "受阻/迁移", Tokens: tokensText(usage) };
  recordWork(box.home, project, { outcome: "blocked", title: "迁移订单表", facts, detail: reason });
  const presence = startPresence({ session: "c", folder: box.project, path, label: "MCP host" });
  onTestFinished(() => presence.close());
  presence.waiting(sentence("board.no_reason"));
  return { serial };
}

/** All that a person can see or hear on the page, but for the names of keys. */
function textsOnPage() {
  const copy = document.documentElement.cloneNode(true);
  for (const left of copy.querySelectorAll("kbd, script")) left.remove();
  return [...copy.querySelectorAll("*")].flatMap((element) => [
    ...["title", "placeholder", "aria-label"].map((name) => element.getAttribute(name) ?? ""),
    ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
  ]);
}

function whatSticksOut() {
  const boxes = [...document.querySelectorAll("html, dialog, nav, button, .figures dd")];
  return boxes
    .filter((box) => box.scrollWidth > box.clientWidth + 1 && !box.matches(".title"))
    .map((box) => box.outerHTML.slice(0, 80));
}

describeWith(["chromium"], "the page in Chinese", () => {
  test("it follows the command that opened it, shows no English, and leaves the API English", async () => {
    const fixture = testBoard({ box: daemonSandbox(), start: Math.floor(Date.now() / 1000) - 4500 });
    const { box, board } = fixture;
    const [browser, { url }] = await Promise.all([openBrowser(), startDaemon(box)]);
    onTestFinished(() => browser.close());
    const page = await openPage(browser, url, { reducedMotion: "reduce" });
    const texts = (selector) =>
      expect.poll(() =>
        page
          .locator(selector)
          .allTextContents()
          .catch(() => []),
      );
    const click = (name) => page.getByRole("button", { name, exact: true }).first().click();
    const look = async (name, selector) => {
      await page.waitForSelector(selector);
      const shown = await page.evaluate(textsOnPage);
      expect
        .soft(
          shown.filter((text) => /[a-z]{2}/i.test(text.replace(UNTRANSLATED, ""))),
          name,
        )
        .toEqual([]);
      for (const width of [500, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        const { SCREENSHOTS } = process.env;
        if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `board-zh-${name}-${width}.png`) });
        expect.soft(await page.evaluate(whatSticksOut), `${name} at ${width}`).toEqual([]);
      }
    };

    await texts("h1").toEqual(["Asleep"]);
    await box.run(["board", "--no-open"], { env: { LANG: "zh_CN.UTF-8" } });
    await texts("h1").toEqual(["睡着了"]);
    expect(await page.getAttribute("html", "lang")).toBe("zh-CN");
    await look("empty", ".welcome");

    fixture.wait(Math.floor(Date.now() / 1000) - 4500 - board.now());
    const { serial } = fillBoard(fixture);
    await look("board", ".approval");
    const api = async (route) => (await fetch(url.replace("/?", `/api/${route}&`))).json();
    expect((await api("board?")).mood.caption).toBe(
      "Waiting for your approval: Give the reason why the task is blocked.",
    );
    expect((await api("task?id=x")).error).toMatch(/^There is no task/);

    await click("串口输出有乱码");
    // A slow machine must not let the claim run out.
    fixture.wait(Math.floor(Date.now() / 1000) - board.now());
    fixture.beat("a", { label: "deskhand work, worker 2" });
    await click("删除");
    await look("held", ".toast.error");
    await click("关闭此消息");
    await click("编辑");
    await page.getByLabel("标题").fill("串口乱码");
    updateTask(board, "a", serial, { title: "串口输出偶尔有乱码" });
    await page.getByRole("textbox", { name: "前置任务" }).fill("部署文档");
    await page.waitForSelector(".links button");
    await look("editor", ".clash");
    await click("放弃");
    await click("标记为受阻");
    await look("block", "textarea[required]");
    await click("放弃");
    await click("修复求和结果的符号");
    await look("details", ".result");
    await click("删除");
    await click("已删除");
    await look("deleted", ".entry");
    await click("恢复“修复求和结果的符号”");
    await click("统计");
    await look("statistics", ".chart .bar");

    await click("新建任务");
    await look("add", "dialog form");
    await click("关闭");
    await click("快捷键");
    await look("keys", "kbd");
    await click("关闭");

    await click("无人值守");
    await click("新建作业");
    for (const kind of ["提示词", "流程", "看板任务"]) {
      await click(kind);
      await look("add-job", "textarea[name=allow]");
    }
    await click("提醒");
    await page.getByLabel("提醒内容").fill("评审合并请求");
    await page.getByLabel("时间").fill("改天");
    await click("添加作业");
    await page.waitForSelector(".toast.error");
    const refusal = await page.textContent(".toast.error p");
    expect(refusal).toMatch(/^\P{sc=Latin}*改天\P{sc=Latin}{4}/u);
    await page.getByLabel("时间").fill("明天下午三点");
    await click("添加作业");
    await page.waitForSelector(".toast:not(.error)");
    await look("jobs", ".status.due");

    // Pinyin that is still being typed is not searched for.
    await click("看板");
    await page.focus("#search");
    const searches = [];
    page.on("request", (request) => searches.push(new URL(request.url()).searchParams.get("search")));
    const keyboard = await page.context().newCDPSession(page);
    await keyboard.send("Input.imeSetComposition", { text: "chuankou", selectionStart: 8, selectionEnd: 8 });
    await page.waitForURL(/chuankou/);
    await keyboard.send("Input.insertText", { text: "串口乱码" });
    await texts(".title").toEqual(["串口输出偶尔有乱码"]);
    expect(searches).not.toContain("chuankou");
    expect(page.faults).toEqual([]);
  });
});
