import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openBoard } from "../../src/kanban/board.ts";
import { createTask } from "../../src/kanban/create.ts";
import { projectOf } from "../../src/kanban/project.ts";
import { getTask } from "../../src/kanban/rows.ts";
import { saveSession } from "../../src/kanban/sessions.ts";
import { sandbox } from "../support/sandbox.ts";

/** Noon on a Wednesday, in the machine's zone. */
export const NOON = new Date(2026, 2, 11, 12).getTime() / 1000;

/** A board in a sandbox's home folder, with a clock that only `wait` moves. Sessions "a" and "b" are alive. */
export function testBoard({ start = NOON, box = sandbox() } = {}) {
  let time = start;
  const path = join(box.home, "board.db");
  const board = openBoard({ path, now: () => time });
  onTestFinished(() => board.close());
  const project = projectOf(box.project);
  const beat = (id, more = {}) => saveSession(board, { id, project, label: `Agent ${id}`, ...more });
  for (const id of ["a", "b"]) beat(id);
  return {
    box,
    board,
    path,
    project,
    beat,
    add: (title, more = {}) => createTask(board, "a", project, { title, ...more }, true).task.id,
    get: (id) => getTask(board, id),
    wait(seconds) {
      time += seconds;
    },
  };
}

export const idsIn = (text) => text.match(/tsk_\w{8}/g) ?? [];
