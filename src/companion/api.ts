// What the page reads of the board.

import * as z from "zod";
import type { Board } from "../kanban/board.ts";
import { EXPORTS } from "../kanban/export.ts";
import { countTasks, type Listing, listProjects, listTags, listTasks } from "../kanban/list.ts";
import { moodOf } from "../kanban/mood.ts";
import { toldQuestion } from "../kanban/origins.ts";
import { projectName } from "../kanban/project.ts";
import { deletedTasks } from "../kanban/remove.ts";
import { liveSessions, sessionName } from "../kanban/sessions.ts";
import { statistics } from "../kanban/statistics.ts";
import type { Status } from "../kanban/task.ts";
import type { Wording } from "../kanban/wording.ts";
import { liveWorkers } from "../kanban/workers.ts";
import { cardOf, detailsOf, linkTo } from "./cards.ts";
import { drawPet, frameMilliseconds, PET_FRAMES, PET_STATES } from "./pet/sprite.ts";
import type { Routes } from "./web.ts";

const MOST_FOUND = 8;
const MOST_DELETED = 200;
const SPRITE_SIZE = 32;
const ORDERS: Record<Status, Listing["order"]> = {
  todo: "priority",
  in_progress: "updated",
  blocked: "updated",
  done: "completed",
};

const text = z.string().optional();
const shown = z.coerce.number().int().min(1).max(1000).default(30);
const view = z.object({
  project: text,
  tag: text,
  search: text,
  todo: shown,
  in_progress: shown,
  blocked: shown,
  done: shown,
});
const scope = z.object({ project: text, tag: text, search: text });
const look = z.object({
  state: z.enum(PET_STATES),
  glasses: z.stringbool(),
  wrench: z.stringbool(),
  fast: z.stringbool(),
});

export type Snapshot = ReturnType<typeof snapshot>;
export type Sprite = ReturnType<typeof sprite>;

export function readingRoutes(board: Board): Routes {
  return {
    "GET board": (input, wording) => snapshot(board, view.parse(input), wording),
    "GET task": (input, wording) => detailsOf(board, z.object({ id: z.string() }).parse(input).id, wording),
    "GET find": (input) => listTasks(board, { ...scope.parse(input), limit: MOST_FOUND }).map(linkTo),
    "GET deleted": (input, wording) =>
      deletedTasks(board, scope.parse(input).project, MOST_DELETED).map((task) => cardOf(board, task, wording)),
    "GET export": (input) => {
      const { format, ...filter } = scope.extend({ format: z.enum(["json", "csv", "markdown"]) }).parse(input);
      return EXPORTS[format](listTasks(board, { ...filter, order: "created" }), board);
    },
    "GET statistics": (input) => {
      const { project, tag } = scope.parse(input);
      return statistics(board, project, tag);
    },
    "GET pet": (input) => sprite(look.parse(input)),
  };
}

function snapshot(board: Board, { project, tag, search, ...limits }: z.output<typeof view>, wording: Wording) {
  const column = (status: Status) => {
    const filter = { project, tag, search, statuses: [status] };
    const tasks = listTasks(board, { ...filter, order: ORDERS[status], limit: limits[status] });
    const total = tasks.length < limits[status] ? tasks.length : countTasks(board, filter);
    return { total, cards: tasks.map((task) => cardOf(board, task, wording)) };
  };
  const sessions = liveSessions(board);
  const projects = new Set([...listProjects(board), ...sessions.map((session) => session.project)]);
  return {
    columns: {
      todo: column("todo"),
      in_progress: column("in_progress"),
      blocked: column("blocked"),
      done: column("done"),
    },
    projects: [...projects].map((path) => ({ path, name: projectName(path) })),
    tags: listTags(board, project || undefined),
    mood: moodOf(board, wording),
    workers: liveWorkers(board)
      .filter((worker) => !project || worker.project === project)
      .map((worker) => ({ ...worker, project: projectName(worker.project) })),
    approvals: sessions
      .filter(({ waiting_for }) => waiting_for !== null)
      .map((session) => ({
        who: sessionName(session, wording),
        project: projectName(session.project),
        what: toldQuestion(board, session, wording),
      })),
  };
}

function sprite(wanted: z.output<typeof look>) {
  const frame = (index: number) => Buffer.from(drawPet(wanted, index, SPRITE_SIZE).data).toString("base64");
  const frames = Array.from({ length: PET_FRAMES }, (_, index) => frame(index));
  return { size: SPRITE_SIZE, milliseconds: frameMilliseconds(wanted), frames };
}
