// Working in the board's page. With SCREENSHOTS=FOLDER, the tests leave pictures there.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openBoard } from "../../src/kanban/board.ts";
import { claimTask } from "../../src/kanban/claim.ts";
import { createTask } from "../../src/kanban/create.ts";
import { describeTask } from "../../src/kanban/describe.ts";
import { resultOf, saveResult } from "../../src/kanban/results.ts";
import { findStored } from "../../src/kanban/rows.ts";
import { saveSession } from "../../src/kanban/sessions.ts";
import { blockTask, completeTask, updateTask } from "../../src/kanban/update.ts";
import { saveWorker } from "../../src/kanban/workers.ts";
import { openBrowser, openPage } from "../support/browser.ts";
import { describeWith } from "../support/needs.ts";
import { openSandbox } from "../support/sandbox.ts";
import { killAll, startDaemon } from "./daemon.ts";

const LOOKS = [500, 1280].flatMap((width) => ["light", "dark"].map((colorScheme) => ({ width, colorScheme })));
const DIFF = `diff --git a/sum.js b/sum.js
--- a/sum.js
+++ b/sum.js
@@ -1,2 +1,2 @@
 // <img src=x onerror="alert(1)">
-export const sum = (a, b) => a - b;
+export const sum = (a, b) => a + b;
`;

describeWith(["chromium"], "working in the board's page", () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  let box: ReturnType<typeof openSandbox>;
  let board: ReturnType<typeof openBoard>;
  let url: string;
  let projects = 0;
  beforeAll(async () => {
    box = openSandbox();
    box.configure({ board: { port: 0, notify: false } });
    board = openBoard({ path: join(box.home, "board.db") });
    [browser, { url }] = await Promise.all([openBrowser(), startDaemon(box)]);
  });
  afterAll(async () => {
    await browser.close();
    board.close();
    killAll(box);
    box.remove();
  });

  /** The page, showing a project that only this test uses. */
  async function openProject({ width, colorScheme } = LOOKS[2]) {
    const project = box.path(`../shop-${++projects}`);
    mkdirSync(project);
    saveSession(board, { id: "agent", project, label: "Agent" });
    const options = { viewport: { width, height: 760 }, colorScheme, reducedMotion: "reduce" };
    const page = await openPage(browser, `${url}#${new URLSearchParams({ project })}`, options);
    page.setDefaultTimeout(30_000);
    await page.waitForSelector(".connection.live", { state: "attached" });
    const texts = (selector) => expect.poll(() => page.locator(selector).allTextContents(), { interval: 20 });
    const card = (title) => page.locator(".card", { has: page.getByRole("button", { name: title, exact: true }) });
    return {
      ...{ page, project, texts, card },
      add: (title, more = {}) => createTask(board, "agent", project, { title, ...more }, true).task.id,
      stored: (id) => expect.poll(() => findStored(board, id), { interval: 20 }),
      column: (name) => texts(`section[aria-label="${name}"] .title`),
      click: (name) => page.getByRole("button", { name, exact: true }).click(),
      async press(...keys) {
        for (const key of keys) await page.keyboard.press(key);
      },
      /** Nothing sticks out sideways, no script has failed, and a message is wholly in the window. */
      async look(name) {
        const { SCREENSHOTS } = process.env;
        if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-${width}-${colorScheme}.png`) });
        const faults = await page.evaluate(() => {
          const wide = [...document.querySelectorAll("html, dialog")].filter((of) => of.scrollWidth > of.clientWidth);
          const hidden = [...document.querySelectorAll(".toast")].filter((toast) => {
            const { left, right, top, bottom } = toast.getBoundingClientRect();
            return [top + 3, bottom - 3].some((y) => !toast.contains(document.elementFromPoint((left + right) / 2, y)));
          });
          return [...wide, ...hidden].map((element) => element.outerHTML.slice(0, 80));
        });
        expect([...faults, ...page.faults]).toEqual([]);
      },
    };
  }

  describe.each(LOOKS)("at $width px, $colorScheme", (size) => {
    test("by mouse: add, reword, link, drag, delete and restore; drafts, errors and Back behave", async () => {
      const { page, add, stored, texts, column, card, click, press, look } = await openProject(size);
      await texts(".welcome h2").toEqual([expect.stringContaining("holds the work")]);
      await look("empty");
      await click("Add the first task");
      await page.getByLabel("Title").fill("Fix the export");
      await page.getByLabel("Tags").fill("#bug #ui");
      await press("Escape");
      await page.waitForSelector("dialog", { state: "detached" });
      await click("New task");
      expect(await page.getByLabel("Title").inputValue()).toBe("Fix the export");
      await look("add");
      await click("Add task");
      await texts(".toast p").toEqual(['Added "Fix the export".']);
      await texts(".card .tag").toEqual(["bug", "ui"]);
      await look("added");
      const id = await card("Fix the export").getAttribute("data-id");
      const first = add("Upgrade the library");

      await card("Fix the export").dblclick();
      await click("Edit");
      await page.getByLabel("Title").fill("x".repeat(201));
      await page.getByLabel("Description").fill("A line.\n".repeat(30));
      await page.getByRole("textbox", { name: "Comes after" }).fill("upgrade");
      await page.click(".picker .links button");
      await click("Save");
      await texts(".toast.error p").toEqual([expect.stringContaining("the limit is 200")]);
      await look("error");
      await page.goBack();
      await page.waitForSelector("dialog", { state: "detached" });
      await card("Fix the export").click();
      await page.getByLabel("Title").fill("Mend the export");
      await click("Save");
      await stored(id).toMatchObject({ title: "Mend the export", depends_on: [first], tags: ["bug", "ui"] });
      await click("P1 Urgent");
      await stored(id).toMatchObject({ priority: 1, description: "A line.\n".repeat(30).trim() });
      await click("Close");

      await card("Mend the export").dragTo(page.locator(".column.in_progress h2"));
      await column("In progress").toEqual(["Mend the export"]);
      await card("Upgrade the library").hover();
      await page.mouse.down();
      await page.mouse.move(200, 400, { steps: 3 });
      await page.locator(".drop-bar").getByText("Blocked").hover();
      await page
        .locator(".drop-bar")
        .getByText("Blocked")
        .hover({ position: { x: 9, y: 9 } });
      await look("drag");
      await page.mouse.up();
      await page.getByLabel("Why is it blocked?").fill("Which version?");
      await click("Block");
      await stored(first).toMatchObject({ status: "blocked", blocked_reason: "Which version?" });

      await card("Mend the export").click();
      await page.getByLabel("Note").fill("It was the encoding.");
      await click("Finish with this summary");
      await stored(id).toMatchObject({ status: "done", summary: "It was the encoding." });
      await click("Delete");
      await column("Done").toEqual([]);
      await click("Deleted");
      await look("deleted");
      await click("Restore Mend the export");
      await stored(id).toMatchObject({ status: "done" });
    });

    test("questions are answered one at a time, a clash is shown, and work is reviewed", async () => {
      const { page, project, add, stored, texts, column, card, click, press, look } = await openProject(size);
      const [second, top] = ["Deploy", "Migrate"].map((title) => blockTask(board, "agent", add(title), "May I?").id);
      saveWorker(board, "agent", { number: 1, doing: "checking", task_id: second });
      await column("Needs you").toEqual(["Migrate", "Deploy"]);
      await texts(".workers p").toEqual(["Worker 1 checking Deploy"]);
      await look("board");
      // The second click comes after the next card has moved under the pointer.
      await card("Migrate").getByText("Unblock").click();
      await column("Needs you").toEqual(["Deploy"]);
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });

      await card("Deploy").click();
      for (const question of ["Also on Friday?", ""]) {
        await page.getByLabel("Note").fill("yes");
        await click("Answer and unblock");
        await texts("dialog .badges .status").toEqual(["To do"]);
        if (question) blockTask(board, "agent", second, question);
      }
      expect(describeTask(board, second).split("\n").slice(1)).toEqual([
        ...["It was blocked: May I?", "Note from the user: yes"],
        ...["It was blocked: Also on Friday?", "Note from the user: yes"],
      ]);

      await click("Edit");
      await page.getByLabel("Description").fill("Mine");
      updateTask(board, "agent", second, { description: "The agent's", title: "Deploy it" });
      await texts(".clash p").toEqual(["The agent's"]);
      await click("Save");
      await texts(".toast.error p").toEqual([expect.stringContaining("Nothing was saved")]);
      await look("clash");
      await stored(second).toMatchObject({ description: "The agent's" });
      await click("Keep mine");
      await click("Save");
      await stored(second).toMatchObject({ description: "Mine", title: "Deploy it" });
      await press("Escape");

      const finish = () =>
        board.write(() => {
          claimTask(board, "agent", { project, id: top });
          completeTask(board, "agent", top, "Mended the sum.");
          const cost = { inputTokens: 12_000, cachedTokens: 9000, outputTokens: 340, steps: 4, seconds: 75 };
          const check = { command: "npm test", output: "3 passed" };
          saveResult(board, top, { diff: DIFF, check, cost, branch: "deskhand/work/main", commit: "abc" });
        });
      finish();
      await texts(".card .status").toEqual(["To review"]);
      await card("Migrate").click();
      await texts(".diff summary, .diff .added").toEqual(["sum.js", "+export const sum = (a, b) => a + b;\n"]);
      await texts(".result dd").toEqual([
        ...["npm test passed", "12,000 tokens in (9,000 cached), 340 out, 4 steps, 1 min"],
        "git merge deskhand/work/main",
      ]);
      await page.getByLabel("Note").fill("Add a test.");
      await look("review");
      await click("Send back");
      await stored(top).toMatchObject({ status: "todo", note: "Add a test." });
      expect(resultOf(board, top).review).toBe("sent back");
      finish();
      await click("Accept");
      await texts(".result .status").toEqual(["Accepted"]);
    });

    test("search finds tags, ids and earlier notes; statistics follow the tag; a reminder is added and shown", async () => {
      const { page, add, texts, click, press, look } = await openProject(size);
      const noted = add("Noted", { tags: ["ui"] });
      for (const note of ["the zebra", "later"]) updateTask(board, "agent", noted, { note });
      const done = completeTask(board, "agent", add("Tagged", { tags: ["bug"] }), "Yes").id;
      completeTask(board, "agent", add("A bug [draft]"), "Yes");
      const searches = {
        "#bug": ["Tagged"],
        zebra: ["Noted"],
        [done.slice(4)]: ["Tagged"],
        "[": ["A bug [draft]"],
        '"': [],
      };
      for (const [search, titles] of Object.entries(searches)) {
        await page.getByLabel("Search").fill(search);
        await texts(".title").toEqual(titles);
      }
      await page.getByLabel("Search").fill("");
      await click("Statistics");
      await texts(".figures dd >> nth=1").toEqual(["2"]);
      await page.getByLabel("Tag").selectOption("bug");
      await texts(".figures dd >> nth=1").toEqual(["1"]);
      await texts(".chart:has-text('Active time') .value").toContainEqual(expect.stringMatching(/^[12] min$/));
      await look("statistics");

      await click("Unattended");
      await click("New job");
      await page.getByLabel("Remind me to").fill("--call <b>Li</b>");
      await page.getByLabel("When").fill("now");
      await look("job");
      await click("Add job");
      await texts(".toast p").toEqual([expect.stringMatching(/^Added job_\d+, due at/)]);
      await press("b");
      await texts(".reminder h3").toEqual(["--call <b>Li</b>"]);
      await look("reminder");
      await click("Dismiss");
      await texts(".reminder h3").toEqual([]);
    });
  });

  test("by keyboard: edit, link, move, block, finish, delete, undo, and take a task from an agent", async () => {
    const { page, project, add, stored, texts, column, press, look } = await openProject();
    const [id, other] = [add("One"), add("Two")];
    await column("To do").toEqual(["One", "Two"]);
    await press("j", "e");
    await page.waitForSelector("input[name=title]:focus");
    await press("End", "!", "Tab", "Tab", "a", "Tab", "t", "w");
    await page.waitForSelector(".picker .links button");
    await press("Enter", "Control+Enter");
    await stored(id).toMatchObject({ title: "One!", tags: ["a"], depends_on: [other] });
    await page.waitForSelector(".commands :focus");
    await press("Escape");
    await texts(".title:focus").toEqual(["One!"]);
    await press("2", "1", "Shift+ArrowRight");
    await column("In progress").toEqual(["One!"]);
    await press("!");
    await page.waitForSelector("textarea:focus");
    await press("?", "Control+Enter");
    await column("Needs you").toEqual(["One!"]);
    await page.focus(".blocked .title");
    await press("d");
    await column("Done").toEqual(["One!"]);
    await press("Delete");
    await column("Done").toEqual([]);
    await press("z");
    await stored(id).toMatchObject({ status: "done", priority: 1 });

    claimTask(board, "agent", { project });
    await column("In progress").toEqual(["Two"]);
    await page.focus(".in_progress .title");
    await press("Shift+ArrowLeft");
    await texts(".toast.error p").toEqual([expect.stringMatching(/^Agent \(pid \d+\) is at work on "Two"/)]);
    await look("held");
    await stored(other).toMatchObject({ holder: "agent" });
    await press("z");
    await stored(other).toMatchObject({ status: "todo", holder: null });
  });

  test("a page that is behind overwrites nothing", async () => {
    const { page, add, stored, texts, column, press } = await openProject();
    const id = blockTask(board, "agent", add("Deploy"), "May I?").id;
    await column("Needs you").toEqual(["Deploy"]);
    await page.route("**/api/board?*", () => {});
    blockTask(board, "agent", id, "May I drop the database?");
    updateTask(board, "agent", id, { priority: 2 });
    await press("j");
    for (const [key, field] of [
      ["u", "status"],
      ["5", "priority"],
      ["x", "status"],
    ]) {
      await press(key);
      await texts(".toast.error p").toEqual([expect.stringContaining(`The ${field} of "Deploy" changed meanwhile`)]);
    }
    await stored(id).toMatchObject({ status: "blocked", priority: 2 });
  });

  test("a job is refused with its reason, added and cancelled; tasks are exported", async () => {
    const { page, add, texts, click, press } = await openProject();
    await press("N");
    await page.getByLabel("Remind me to").fill("Renew the licence");
    await page.getByLabel("When").fill("someday");
    await click("Add job");
    await texts(".toast.error p").toEqual([expect.stringMatching(/^"someday" is not a time/)]);
    await page.getByLabel("When").fill("in 2h");
    await click("Add job");
    await texts('[aria-label="Due next"] h3').toEqual(["Renew the licence"]);
    await page.getByRole("button", { name: /^Cancel job_/ }).click();
    await texts('[aria-label="Due next"] h3').toEqual([]);
    add("导出");
    await click("Statistics");
    const [download] = await Promise.all([page.waitForEvent("download"), click("CSV")]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/^\ufeffid,title.*\r\ntsk_\w+,导出,todo.*\r\n$/);
  });

  test("`board --no-open` keeps the project, and Back from a task's own address shows the board", async () => {
    const address = (await box.run(["board", "--no-open"])).stdout.trim();
    const { id } = createTask(board, "agent", "/elsewhere", { title: "Linked" }).task;
    const page = await openPage(browser, `${address}#task=${id}`);
    await page.waitForSelector("dialog");
    await page.goBack();
    await page.getByRole("button", { name: "New task" }).click();
    expect(await page.locator("dialog select").inputValue()).toBe(box.project);
  });

  test("with 10,000 tasks it holds only the head of each column, and the last can be found and changed", async () => {
    const { page, add, stored, texts, column, press } = await openProject();
    const ids = board.write(() => Array.from({ length: 10_000 }, (_, n) => add(`Chore ${n}`)));
    await texts(".todo .count").toEqual(["10,000"]);
    await column("To do").toHaveLength(30);
    await page.getByLabel("Search").fill("chore 9999");
    await column("To do").toEqual(["Chore 9999"]);
    await press("Enter", "d");
    await stored(ids.at(-1)).toMatchObject({ status: "done" });
  });
});
