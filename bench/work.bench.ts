// npm run bench work [-- SECONDS]: twelve independent tasks, one at a time and four at once.
// The model is scripted: it writes a file and then answers, and takes SECONDS for each of the two replies.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openBoard } from "../src/kanban/board.ts";
import { createTasks } from "../src/kanban/create.ts";
import { PERSON } from "../src/kanban/task.ts";
import { initRepository } from "../test/git/repository.ts";
import { call, startModel } from "../test/support/model.ts";
import { builtExecutable } from "../test/support/package.ts";
import { openSandbox } from "../test/support/sandbox.ts";

const TASKS = 12;
const replySeconds = Number(process.argv[2] ?? 3);
const command = { command: await builtExecutable("linux"), args: [] };
const model = await startModel(async ({ request: { messages }, last }) => {
  if (last === "Say OK.") return "OK";
  await sleep(replySeconds * 1000);
  const path = /P\d (\S+)/.exec(messages[1].content)[1];
  return messages.some(({ role }) => role === "tool") ? "Done." : call("files__write", { path, content: "x\n" });
});

async function secondsWith(parallel: number): Promise<number> {
  const box = openSandbox({ "README.md": "A project\n", "../bin/systemd-inhibit": "#!/bin/sh\nexec cat\n" });
  try {
    chmodSync(box.path("../bin/systemd-inhibit"), 0o755);
    box.env.PATH = `${box.path("../bin")}:${box.env.PATH}`;
    const git = initRepository(box, true);
    const board = openBoard({ path: join(box.home, "board.db") });
    createTasks(
      board,
      PERSON,
      box.project,
      Array.from({ length: TASKS }, (_, n) => ({ title: `file${n}` })),
      true,
    );
    board.close();
    const started = performance.now();
    const line = ["work", "--parallel", String(parallel), "--allow", "write", "--check", "test -f README.md"];
    const { code, stderr } = await box.run([...line, ...model.flags], { command });
    const seconds = (performance.now() - started) / 1000;
    assert.equal(code, 0, stderr);
    assert.equal(Number(git("rev-list", "--count", "main..deskhand/work/main")), TASKS);
    return seconds;
  } finally {
    box.remove();
  }
}

const [one, four] = [await secondsWith(1), await secondsWith(4)];
model.close();
console.log(
  `${TASKS} tasks, ${replySeconds} s a reply: one at a time ${one.toFixed(1)} s, four at once ${four.toFixed(1)} s`,
);
console.log(`ratio ${(four / one).toFixed(3)}, load ${loadavg()[0].toFixed(1)}`);
