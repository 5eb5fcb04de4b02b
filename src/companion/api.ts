// What the page reads, and the few things that it may change.
import { statSync } from "node:fs";
import * as z from "zod";
import type { AwayEntry } from "../kanban/away.ts";
import type { Board } from "../kanban/board.ts";
import { createTask } from "../kanban/create.ts";
import { countTasks, type Listing, listProjects, listTags, listTasks } from "../kanban/list.ts";
import { moodOf } from "../kanban/mood.ts";
import { projectName, projectOf } from "../kanban/project.ts";
import { getTask } from "../kanban/rows.ts";
import { liveSessions, sessionName } from "../kanban/sessions.ts";
import { statistics } from "../kanban/statistics.ts";
import { PERSON, type Status } from "../kanban/task.ts";
import { updateTask } from "../kanban/update.ts";
import { Failure, unlessMissing } from "../platform/errors.ts";
import { homeFolder, restoredPath } from "../platform/home.ts";
import { cardOf, detailsOf } from "./cards.ts";
import { drawPet, frameMilliseconds, PET_FRAMES, PET_STATES } from "./pet/sprite.ts";
import type { Routes } from "./web.ts";

const DAY = 86_400;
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
const scope = z.object({ project: text });
const look = z.object({
  state: z.enum(PET_STATES),
  glasses: z.stringbool(),
  wrench: z.stringbool(),
  fast: z.stringbool(),
});
const addition = z.object({
  project: z.string().min(1),
  title: z.string(),
  description: text,
  priority: z.number().optional(),
  tags: z.array(z.string()).optional(),
});
const edit = z.object({ id: z.string(), priority: z.number().optional(), note: text, unblock: z.boolean().optional() });

export type Snapshot = ReturnType<typeof snapshot>;
export type Sprite = ReturnType<typeof sprite>;
export type AwaySource = (span: { since: number; until: number; project?: string }) => AwayEntry[];

export function boardRoutes(board: Board, awayEntries: AwaySource, written: () => void): Routes {
  const writing = (write: (input: unknown) => unknown) => (input: unknown) => {
    const result = write(input);
    written();
    return result;
  };
  return {
    "GET board": (input) => snapshot(board, view.parse(input)),
    "GET task": (input) => detailsOf(board, z.object({ id: z.string() }).parse(input).id),
    "GET statistics": (input) => statistics(board, scope.parse(input).project),
    "GET away": (input) =>
      awayEntries({ ...scope.parse(input), since: board.now() - 7 * DAY, until: board.now() + 1 }).map((entry) => ({
        ...entry,
        project: entry.project && projectName(entry.project),
      })),
    "GET pet": (input) => sprite(look.parse(input)),
    "POST add": writing((input) => {
      const { project, ...task } = addition.parse(input);
      // A task that a person types is never merged into a similar one.
      return { id: createTask(board, PERSON, chosenProject(board, project), task, true).task.id };
    }),
    "POST edit": writing((input) => board.write(() => applyEdit(board, edit.parse(input)))),
  };
}

function snapshot(board: Board, { project, tag, search, ...limits }: z.output<typeof view>) {
  const column = (status: Status) => {
    const filter = { project, tag, search, statuses: [status] };
    const tasks = listTasks(board, { ...filter, order: ORDERS[status], limit: limits[status] });
    const total = tasks.length < limits[status] ? tasks.length : countTasks(board, filter);
    return { total, cards: tasks.map((task) => cardOf(board, task)) };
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
    mood: moodOf(board),
    approvals: sessions
      .filter(({ waiting_for }) => waiting_for !== null)
      .map((session) => ({
        who: sessionName(session),
        project: projectName(session.project),
        what: session.waiting_for,
      })),
  };
}

/** One of the board's projects, or a folder as a person typed or pasted it. */
function chosenProject(board: Board, given: string): string {
  if (listProjects(board).includes(given)) return given;
  const folder = restoredPath(homeFolder(), given.trim().replace(/^"(.*)"$/, "$1"));
  if (unlessMissing(() => statSync(folder))?.isDirectory()) return projectOf(folder);
  throw new Failure("board.no_folder", { folder: given });
}

function applyEdit(board: Board, { id, unblock, ...fields }: z.output<typeof edit>) {
  // The page may be a moment behind, and must not take a task back from whoever has it by now.
  if (unblock && getTask(board, id).status !== "blocked") throw new Failure("board.not_blocked");
  return { id: updateTask(board, PERSON, id, { ...fields, status: unblock ? "todo" : undefined }).id };
}

function sprite(wanted: z.output<typeof look>) {
  const frame = (index: number) => Buffer.from(drawPet(wanted, index, SPRITE_SIZE).data).toString("base64");
  const frames = Array.from({ length: PET_FRAMES }, (_, index) => frame(index));
  return { size: SPRITE_SIZE, milliseconds: frameMilliseconds(wanted), frames };
}
