import { afterAll, beforeAll, expect, test } from "vitest";
import { claimTask } from "../../src/kanban/claim.ts";
import { createTask, createTasks } from "../../src/kanban/create.ts";
import { describeTask } from "../../src/kanban/describe.ts";
import { deleteTask } from "../../src/kanban/remove.ts";
import { blockTask, completeTask } from "../../src/kanban/update.ts";
import { testBoard } from "../kanban/board.ts";
import { openBrowser, openPage } from "../support/browser.ts";
import { describeWith } from "../support/needs.ts";
import { builtExecutable } from "../support/package.ts";
import { daemonSandbox, startDaemon } from "./daemon.ts";

const MARKUP = `<img src=x onerror="alert(1)"><script>alert(2)</script> &amp; "引号"`;

describeWith(["chromium"], "the board in Chromium", () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser.close());

  async function openBoardPage(options?) {
    const fixture = testBoard({ box: daemonSandbox(), start: Math.floor(Date.now() / 1000) });
    const { url, pid } = await startDaemon(fixture.box, options);
    const page = await openPage(browser, url);
    await page.waitForSelector(".connection.live");
    const texts = (selector) => expect.poll(() => page.locator(selector).allTextContents());
    const column = (name) => texts(`section[aria-label="${name}"] .title`);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    return { ...fixture, page, pid, texts, column, press };
  }

  test("from the executable, it follows another process's work, and markup stays text", async () => {
    const command = { command: await builtExecutable("linux"), args: [] };
    const { page, board, project, add, beat, texts, column } = await openBoardPage({ command });
    await texts("h1").toEqual(["Asleep"]);
    const parent = add("Later", { priority: 5 });
    const id = add(MARKUP, { priority: 1, tags: ["<b>", "bugfix"], description: MARKUP, parent_id: parent });
    await column("To do").toEqual([MARKUP, "Later"]);
    await texts(".subtasks").toEqual([" 0/1 subtasks"]);

    beat("a");
    claimTask(board, "a", { project });
    await column("In progress").toEqual([MARKUP]);
    await texts(".holder").toEqual([expect.stringContaining(`Agent a (pid ${process.pid})`)]);
    expect(await page.getAttribute(".pet", "data-look")).toBe("state=working&glasses=false&wrench=true&fast=true");
    const pulse = (card) => getComputedStyle(card, "::before").animationName;
    expect(await page.locator(".card.in_progress").evaluate(pulse)).toBe("pulse");
    await expect.poll(() => page.getAttribute("link[rel=icon]", "href")).toMatch(/^data:image\/png/);

    beat("a", { waiting_for: MARKUP, waiting_since: board.now() });
    await texts(".approval .reason").toEqual([MARKUP]);
    expect(await page.title()).toBe("(1) Deskhand needs you");
    beat("a");
    completeTask(board, "a", id, MARKUP);
    await texts(".card.done .summary").toEqual([MARKUP]);
    await page.click(".card.done");
    await texts("dialog h2, dialog .outcome").toEqual([MARKUP, MARKUP]);
    expect(await page.locator("body img, body script").count()).toBe(0);
    expect(page.faults).toEqual([]);
  });

  test("with the keyboard alone, a person adds, reorders, answers and unblocks", async () => {
    const { page, board, add, get, texts, column, press } = await openBoardPage();
    const blocked = blockTask(board, "a", add("Deploy"), "Which server?").id;
    add("First");
    await texts(".needs .reason").toEqual(["Which server?"]);
    await press("n");
    await page.waitForSelector("input[name=title]:focus");
    await page.keyboard.type("Second, but 123\n");
    await column("To do").toEqual(["First", "Second, but 123"]);
    await page.waitForSelector("dialog", { state: "detached" });
    await press("ArrowDown", "ArrowDown", "1");
    await column("To do").toEqual(["Second, but 123", "First"]);
    await texts(".title:focus").toEqual(["Second, but 123"]);

    await press("ArrowRight", "Enter");
    await page.waitForSelector("dialog textarea");
    while (!(await page.locator("textarea:focus").count())) await press("Tab");
    await page.keyboard.type("Use staging");
    await press("Control+Enter");
    await texts(".history p").toContain("note: Use staging");
    await press("Escape");
    await texts(".title:focus").toEqual(["Deploy"]);
    await press("u");
    await column("To do").toContain("Deploy");
    await texts(".title:focus").toEqual(["Deploy"]);
    expect(get(blocked).status).toBe("todo");
    expect(describeTask(board, blocked)).toContain("Note from the user: Use staging");
    await press("u");
    await texts(".toast p").toEqual(["That task is no longer blocked."]);
    expect(page.faults).toEqual([]);
  });

  test("search, filters, paging, statistics and the theme work, and outlast a reload", async () => {
    const { page, board, project, add, texts, column, press } = await openBoardPage();
    createTasks(
      board,
      "a",
      project,
      Array.from({ length: 40 }, (_, n) => ({ title: `Chore ${n}` })),
    );
    createTask(board, "a", "/other", { title: "修复串口", priority: 1, tags: ["uart"] });
    completeTask(board, "a", add("Finished"), "Yes");
    await column("To do").toHaveLength(30);
    await page.getByRole("button", { name: "Show more (11)" }).click();
    await column("To do").toHaveLength(41);
    await press("/");
    await page.keyboard.type("chore 39");
    await texts(".title").toEqual(["Chore 39"]);
    await press("Escape", "Escape");
    await page.getByLabel("Tag").selectOption("uart");
    await texts(".title").toEqual(["修复串口"]);
    await page.getByLabel("Tag").selectOption("");
    await page.getByLabel("Project").selectOption({ label: "project" });
    await page.getByRole("button", { name: "Statistics" }).click();
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await press("t");
    await page.waitForURL(/view=statistics/);
    await page.reload();
    await texts(".figures dd").toEqual([expect.any(String), "1", expect.any(String), "–", "40"]);
    expect(await page.locator(".chart .bar").count()).toBeGreaterThan(28);
    expect(await background()).not.toBe(light);
    expect(page.faults).toEqual([]);
  });

  test("when the background process dies it says so, backs off, and resyncs with the next one", async () => {
    const { page, box, board, pid, add, column } = await openBoardPage();
    const gone = add("Before");
    await column("To do").toEqual(["Before"]);
    // The page's waits of a second or more are recorded and cut short.
    await page.evaluate(() => {
      const real = setTimeout;
      window.waits = [];
      window.setTimeout = (work, ms) => real(work, ms >= 1000 && ms % 1000 === 0 && waits.push(ms / 1000) ? 100 : ms);
    });
    process.kill(pid, "SIGKILL");
    await page.getByText("Disconnected").waitFor();
    await expect.poll(() => page.evaluate(() => waits.slice(0, 7))).toEqual([1, 2, 4, 8, 16, 30, 30]);
    deleteTask(board, "a", gone);
    add("While it was down");
    await startDaemon(box);
    await column("To do").toEqual(["While it was down"]);
    expect(await page.getByText("Disconnected").count()).toBe(0);
    add("Afterwards");
    await column("To do").toEqual(["While it was down", "Afterwards"]);
    expect(page.faults).toEqual([]);
  });
});
