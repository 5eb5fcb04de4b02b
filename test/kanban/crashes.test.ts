import { expect, test } from "vitest";
import { listTasks } from "../../src/kanban/list.ts";
import { historyOf } from "../../src/kanban/rows.ts";
import { builtInServer } from "../support/mcp.ts";
import { call, scriptedModel } from "../support/model.ts";
import { sandbox } from "../support/sandbox.ts";
import { idsIn, testBoard } from "./board.ts";

/** Works from nothing but what Deskhand tells it: claim, write the file that the task names, complete. */
function worker({ last, request }) {
  const claimed = request.messages.findLast(({ content }) => String(content).startsWith("Claimed"))?.content;
  if (last.startsWith("No task is ready")) return "All done.";
  if (last.startsWith("Claimed"))
    return call("files__write", { path: /Write (\S+)/.exec(last)[1], content: idsIn(last)[0] });
  if (!claimed || last.startsWith("Completed")) return call("kanban__task_claim");
  return call("kanban__task_complete", { id: idsIn(claimed)[0], summary: "Written" });
}

test("a run is killed at step 5 of 7, and a new session finishes from the board", async () => {
  const box = sandbox();
  const steps = [1, 2, 3, 4, 5, 6, 7];
  const tasks = steps.map((n) => ({ title: `Step ${n}`, description: `Write ${n}.txt` }));
  const first = await scriptedModel((turn) => {
    if (turn.n === 1) return call("kanban__task_batch_create", { tasks });
    if (!turn.last.includes("Write 5.txt")) return worker(turn);
    return { raw: () => killed.child.kill("SIGKILL") };
  });
  const killed = box.start(["run", "Write seven files", "--allow", "write", ...first.flags]);
  expect((await killed.done).signal).toBe("SIGKILL");

  const second = await scriptedModel(worker);
  expect(await box.run(["run", "Carry on", "--allow", "write", ...second.flags])).toMatchObject({
    code: 0,
    stdout: "All done.\n",
  });
  const briefing = second.requests[0].messages[0].content;
  expect(briefing.match(/Step \d.*/g)).toEqual(["Step 5 (interrupted, free to claim)", "Step 6", "Step 7"]);
  expect(second.results().flatMap((result) => /Write (\d)/.exec(result)?.[1] ?? [])).toEqual(["5", "6", "7"]);
  const done = listTasks(testBoard({ box }).board, { statuses: ["done"], order: "created" });
  expect(steps.map((n) => box.read(`${n}.txt`))).toEqual(done.map(({ id }) => id));
});

test("eight servers write and claim at once, and three are killed", async () => {
  const ROUNDS = 40;
  const box = sandbox();
  const servers = await Promise.all(Array.from({ length: 8 }, () => builtInServer(box, "kanban")));
  const created = [];
  const completed = [];
  const errors = [];
  const claims = new Map();
  const dying = new Set();
  const ask = async (n, tool, args) => {
    const { text, isError } = await servers[n].call(tool, args);
    if (isError) errors.push(text);
    return idsIn(text);
  };
  const claim = async (n) => {
    const [id] = await ask(n, "task_claim");
    if (!id) return undefined;
    if (claims.has(id) && !dying.has(claims.get(id))) errors.push(`${id} was claimed twice`);
    claims.set(id, n);
    return id;
  };
  const finish = async (n, id) =>
    completed.push([(await ask(n, "task_complete", { id, summary: `By ${n}` }))[0], `By ${n}`]);
  const batch = (name, length) => ({ tasks: Array.from({ length }, (_, part) => ({ title: `${name} part ${part}` })) });
  await Promise.all(
    servers.map(async (server, n) => {
      for (let round = 0; round < ROUNDS; round++) {
        created.push(...(await ask(n, "task_batch_create", batch(`Server ${n} round ${round}`, 2))));
        const id = await claim(n);
        if (n < 3 && round === 10 * (n + 1)) {
          // It dies holding a task, with writes on their way.
          dying.add(n);
          const writes = [0, 1, 2].map((k) =>
            ask(n, "task_batch_create", batch(`Last ${n} ${k}`, 30)).then((ids) => created.push(...ids)),
          );
          await writes[0];
          process.kill(server.pid, "SIGKILL");
          await Promise.allSettled(writes);
          return server.close();
        }
        await finish(n, id);
      }
    }),
  );
  await Promise.all(
    [3, 4, 5, 6, 7].map(async (n) => {
      for (let id = await claim(n); id; id = await claim(n)) await finish(n, id);
    }),
  );

  expect(errors).toEqual([]);
  const { board } = testBoard({ box });
  const tasks = listTasks(board);
  expect(board.column("PRAGMA integrity_check")).toEqual(["ok"]);
  expect(created.filter((id) => !tasks.some((task) => task.id === id))).toEqual([]);
  expect(tasks.map(({ id, summary }) => [id, summary]).sort()).toEqual(completed.sort());
  expect(tasks.filter(({ title }) => title.startsWith("Last")).length % 30).toBe(0);
  const takenOver = tasks.filter(
    ({ id }) => historyOf(board, id).filter(({ action }) => action === "claimed").length > 1,
  );
  expect(takenOver).toHaveLength(3);
});
