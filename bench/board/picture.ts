// node bench/board/picture.ts [FOLDER]: fills a board with made-up work and photographs the page.
// Without a folder it writes docs/images/board.png; with one, every view in both themes.
import { join } from "node:path";
import { openBoard } from "../../src/kanban/board.ts";
import { createTask } from "../../src/kanban/create.ts";
import { markActive } from "../../src/kanban/rows.ts";
import { saveSession } from "../../src/kanban/sessions.ts";
import type { NewTask } from "../../src/kanban/task.ts";
import { startOfDay } from "../../src/kanban/time.ts";
import { blockTask, completeTask, updateTask } from "../../src/kanban/update.ts";
import { openBrowser } from "../../test/support/browser.ts";
import { openSandbox } from "../../test/support/sandbox.ts";

const [FIRMWARE, SHOP] = ["/projects/motor-firmware", "/projects/shop-api"];
const box = openSandbox();
box.configure({ board: { port: 0, notify: false } });
const now = Math.floor(Date.now() / 1000);
let clock = now;
const board = openBoard({ path: join(box.home, "board.db"), now: () => clock });

function add(minutesAgo: number, project: string, task: NewTask): string {
  clock = now - minutesAgo * 60;
  return createTask(board, "one", project, task, true).task.id;
}

function work(id: string, session: string, minutes: number, summary?: string): void {
  const { project } = updateTask(board, session, id, { status: "in_progress" });
  for (let minute = 0; minute < minutes; minute++, clock += 60) markActive(board, project);
  saveSession(board, { id: session, project, label: session === "one" ? "Deskhand" : "MCP host" });
  if (summary) completeTask(board, session, id, summary);
}

for (const [day, count] of [3, 6, 5, 0, 1, 7, 4, 8, 6, 9, 2, 0, 5].entries()) {
  for (let n = 0; n < count; n++) {
    const tags = [["bugfix", "tests", "refactor", "docs", "bugfix"][(day + n) % 5]];
    const minutesAgo = (now - startOfDay(now, day - 13)) / 60 - (9 + (day % 3) + n) * 60;
    work(
      add(minutesAgo, SHOP, { title: `Move endpoint ${day}.${n} to the new router`, tags }),
      "one",
      12 + ((n * 7) % 30),
      "Moved, with its tests.",
    );
  }
}
work(
  add(190, SHOP, { title: "Fix the rounding of refunds", priority: 1, tags: ["bugfix"] }),
  "one",
  14,
  "Amounts stay in cents throughout. Added a test for half-cent discounts.",
);
const port = add(95, FIRMWARE, { title: "Port the drive to the G4 board", priority: 2, tags: ["stm32"] });
work(
  add(94, FIRMWARE, { title: "Generate the clock tree in CubeMX", parent_id: port, tags: ["desktop"] }),
  "one",
  22,
  "170 MHz from the 24 MHz crystal. The steps are saved as a flow.",
);
work(
  add(60, FIRMWARE, { title: "Map the PWM pins", parent_id: port }),
  "one",
  31,
  "TIM1 drives all three phases, with 400 ns of dead time.",
);
const sampling = add(9, FIRMWARE, {
  title: "Fix the current-sampling jitter",
  parent_id: port,
  priority: 1,
  tags: ["bugfix"],
  description: "Phase B reads up to 8 % high above 3,000 rpm.\nDone when the bench test passes at every speed.",
});
add(9, FIRMWARE, { title: "Build and flash the release image", parent_id: port, priority: 2, depends_on: [sampling] });
add(1500, SHOP, { title: "订单导出支持 Excel 格式", tags: ["export"] });
add(3000, SHOP, { title: "Document the webhook retries", priority: 4, tags: ["docs"] });
const blocked = add(48, SHOP, { title: "Upgrade the payment SDK", priority: 2, tags: ["deps"] });
blockTask(board, "one", blocked, "Version 9 drops the v1 webhooks. May I move both remaining callers to v2?");
work(add(17, SHOP, { title: "Split the order service into modules", tags: ["refactor"] }), "two", 17);
clock = now - 360;
work(sampling, "one", 6);
updateTask(board, "one", sampling, {
  note: "The ADC fires before the bridge settles. Moving the trigger to mid-period.",
});

const browser = await openBrowser();
try {
  const { url } = JSON.parse((await box.run(["board", "--no-open", "--json"])).stdout);
  const folder = process.argv[2];
  for (const colorScheme of folder ? (["light", "dark"] as const) : (["light"] as const)) {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 820 },
      colorScheme,
      reducedMotion: "reduce",
    });
    await page.goto(url);
    await page.waitForSelector("link[href^='data:image']", { state: "attached" });
    const shoot = (name: string) => page.screenshot({ path: join(folder ?? "docs/images", `${name}.png`) });
    await shoot(folder ? `${colorScheme}-board` : "board");
    if (!folder) break;
    const views = { j: ".title:focus", Enter: ".history", n: "form", s: ".chart", a: ".unattended" };
    for (const [key, shown] of Object.entries(views)) {
      await page.keyboard.press(key);
      if (key === "j") await page.keyboard.press("l");
      await page.waitForSelector(shown);
      await shoot(`${colorScheme}-${key}`);
      if (key !== "j") await page.keyboard.press("Escape");
    }
    await page.keyboard.press("b");
    await page.setViewportSize({ width: 480, height: 820 });
    await shoot(`${colorScheme}-narrow`);
  }
} finally {
  await browser.close();
  await box.run(["daemon", "stop"]);
  box.remove();
}
