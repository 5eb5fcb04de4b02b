// From the start of this process's write to the page in Chromium, served by the executable.
import { setTimeout as sleep } from "node:timers/promises";
import { completeTask } from "../../src/kanban/update.ts";
import { openBrowser } from "../../test/support/browser.ts";
import { builtExecutable } from "../../test/support/package.ts";
import { filledBoard, spread } from "./common.ts";

const WRITES = 100;
const FRAMES = 300;

export async function run(): Promise<void> {
  const command = { command: await builtExecutable("linux"), args: [] };
  const browser = await openBrowser();
  for (const size of [1000, 10_000, 100_000]) {
    const { box, board, todo, remove } = filledBoard(size);
    const page = await browser.newPage({ viewport: { width: 1280, height: 820 } });
    try {
      const { url } = JSON.parse((await box.run(["board", "--no-open", "--json"], { command })).stdout);
      const opened = performance.now();
      await page.goto(url);
      await page.waitForSelector(".card");
      console.log(`${size} tasks: the first cards show after ${(performance.now() - opened).toFixed(0)} ms`);
      await measureUpdates(page, board, todo);
      await withProcessorTime(page, () => measureScrolling(page, board, todo));
      await measureSearch(page);
    } finally {
      await page.close();
      await box.run(["daemon", "stop"], { command });
      remove();
    }
  }
  await browser.close();
}

/** The time that the page's main thread really ran. Unlike the clock's, it means something on a busy machine too. */
async function withProcessorTime(page, work: () => Promise<void>): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const used = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  const before = await used();
  await work();
  const milliseconds = (((await used()) - before) * 1000) / FRAMES;
  console.log(`${"  the page's thread, each frame".padEnd(36)}${milliseconds.toFixed(1)} ms`);
}

/** Each write moves a card to the top of another column. Both processes read the same system clock. */
async function measureUpdates(page, board, todo: string[]): Promise<void> {
  await page.evaluate(() => {
    window.seen = {};
    new MutationObserver(() => {
      const id = document.querySelector(".card.done").dataset.id;
      if (seen[id]) return;
      seen[id] = { changed: Date.now() };
      // A message posted from the frame's callback arrives once that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => Object.assign(seen[id], { painted: Date.now() });
      requestAnimationFrame(() => port2.postMessage(0));
    }).observe(document.body, { childList: true, subtree: true });
  });
  const written = new Map<string, number>();
  for (const [n, id] of todo.slice(0, WRITES).entries()) {
    written.set(id, Date.now());
    completeTask(board, "bench", id, "Done");
    // Uneven pauses, so that the writes do not fall into step with the background process's looks.
    await sleep(150 + ((n * 37) % 100));
    await page.waitForFunction((id) => seen[id]?.painted, id);
  }
  const seen = await page.evaluate(() => seen);
  for (const stage of ["changed", "painted"]) {
    console.log(`  write to page ${stage}`.padEnd(36) + spread([...written].map(([id, at]) => seen[id][stage] - at)));
  }
}

/** Each word is in no task, so every task is looked at. */
async function measureSearch(page): Promise<void> {
  const times: number[] = [];
  for (let n = 0; n < 10; n++) {
    const started = performance.now();
    await page.fill("#search", `zebra${n}`);
    await page.waitForFunction(() => !document.querySelector(".card"));
    times.push(performance.now() - started);
    await page.fill("#search", "");
    await page.waitForSelector(".card");
  }
  console.log("  typing to search results".padEnd(36) + spread(times));
}

async function measureScrolling(page, board, todo: string[]): Promise<void> {
  let n = WRITES;
  const writer = setInterval(() => completeTask(board, "bench", todo[n++ % todo.length], "Done"), 200);
  const frames = await page.evaluate(async (count) => {
    const lane = document.querySelector(".todo .lane");
    const times = [];
    for (let frame = 0; frame <= count; frame++) {
      lane.scrollTop = frame * 6;
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  }, FRAMES);
  clearInterval(writer);
  console.log("  frames, scrolling, 5 writes a s".padEnd(36) + spread(frames));
}
