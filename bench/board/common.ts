import { join } from "node:path";
import { openBoard } from "../../src/kanban/board.ts";
import { createTask } from "../../src/kanban/create.ts";
import { projectOf } from "../../src/kanban/project.ts";
import { PERSON } from "../../src/kanban/task.ts";
import { blockTask, completeTask, updateTask } from "../../src/kanban/update.ts";
import { openSandbox } from "../../test/support/sandbox.ts";

const VERBS = ["Fix", "Refactor", "Test", "Document", "Profile", "Remove", "Port", "Review"];
const TAGS = ["bugfix", "refactor", "docs", "ui", "api", "tests", "desktop"];

/** Titles differ in a word and hold no number, which is the costly case for the search for duplicates. */
export function sampleTask(n: number) {
  const name = [...n.toString(26).padStart(4, "0")].map(
    (digit) => "abcdefghijklmnopqrstuvwxyz"[Number.parseInt(digit, 26)],
  );
  return {
    title: `${VERBS[n % VERBS.length]} the handler of the ${name.join("")}q module`,
    description: "It fails on empty input. Done when the tests pass and the manual says what happens. ".repeat(2),
    priority: 1 + (n % 5),
    tags: [TAGS[n % TAGS.length]],
  };
}

/** One project of `size` tasks, all made just now: half done, ten blocked, ten in progress and the rest to do. */
export function filledBoard(size: number) {
  const box = openSandbox();
  box.configure({ board: { port: 0, notify: false } });
  const board = openBoard({ path: join(box.home, "board.db") });
  const project = projectOf(box.project);
  const todo: string[] = [];
  board.write(() => {
    for (let n = 0; n < size; n++) {
      const { id } = createTask(board, "bench", project, sampleTask(n), true).task;
      if (n % 2) completeTask(board, "bench", id, "Mended, with a test.");
      else if (n < 20) blockTask(board, "bench", id, "Which version?");
      else if (n < 40) updateTask(board, PERSON, id, { status: "in_progress" });
      else todo.push(id);
    }
  });
  board.get("PRAGMA wal_checkpoint(TRUNCATE)");
  const remove = () => {
    board.close();
    box.remove();
  };
  return { box, board, project, todo, remove };
}

export function spread(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(sorted.length * share) - 1].toFixed(2);
  return `median ${at(0.5)} ms, p95 ${at(0.95)} ms (${times.length} runs)`;
}

export async function time(label: string, runs: number, work: (run: number) => unknown): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  console.log(`  ${label.padEnd(34)}${spread(times)}`);
}

/** A tool call that must succeed. */
export async function succeed(client, name: string, args: object): Promise<string> {
  const { isError, content } = await client.callTool({ name, arguments: args });
  if (isError) throw new Error(content[0].text);
  return content[0].text;
}
