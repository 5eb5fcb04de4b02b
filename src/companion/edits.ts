// What the page may do to a task.
import { statSync } from "node:fs";
import * as z from "zod";
import type { Board } from "../kanban/board.ts";
import { createTask } from "../kanban/create.ts";
import { listProjects } from "../kanban/list.ts";
import { projectOf } from "../kanban/project.ts";
import { deleteTask, restoreTask } from "../kanban/remove.ts";
import { acceptResult, sendBack } from "../kanban/results.ts";
import { requireSeen, revisionOf } from "../kanban/revisions.ts";
import { getTask } from "../kanban/rows.ts";
import { holderData, liveSession } from "../kanban/sessions.ts";
import { PERSON, STATUSES, type Task } from "../kanban/task.ts";
import { updateTask } from "../kanban/update.ts";
import { Failure, unlessMissing } from "../platform/errors.ts";
import { homeFolder, restoredPath } from "../platform/home.ts";
import type { Routes } from "./web.ts";

const text = z.string().optional();
const fields = z.object({
  description: text,
  priority: z.number().optional(),
  tags: z.array(z.string()).optional(),
  parent_id: text,
  depends_on: z.array(z.string()).optional(),
});
const addition = fields.extend({ project: z.string().min(1), title: z.string() });
const target = z.object({
  id: z.string(),
  /** The revision that the person was looking at. */
  seen: z.int().optional(),
  /** Take the task from an agent that holds it. */
  force: z.boolean().optional(),
});
const edit = target.extend({
  ...fields.shape,
  title: text,
  status: z.enum(STATUSES).optional(),
  blocked_reason: text,
  summary: text,
  note: text,
  unblock: z.boolean().optional(),
});
const review = target.extend({ accept: z.boolean(), note: z.string().default("") });

export type Edit = Omit<z.input<typeof edit>, "id" | "seen">;

/** Each route is one transaction, and answers with the task's id and new revision. */
export function editingRoutes(board: Board, written: () => void): Routes {
  const route =
    <Input>(schema: z.ZodType<Input>, write: (board: Board, input: Input) => Task) =>
    (input: unknown) => {
      const reply = board.write(() => {
        const { id } = write(board, schema.parse(input));
        return { id, revision: revisionOf(board, id) };
      });
      written();
      return reply;
    };
  return {
    "POST add": route(addition, add),
    "POST edit": route(edit, applyEdit),
    "POST delete": route(target, remove),
    "POST restore": route(target, (_, { id }) => restoreTask(board, PERSON, id)),
    "POST review": route(review, applyReview),
  };
}

/** One of the board's projects, or a folder as a person typed or pasted it. */
export function chosenProject(board: Board, given: string): string {
  if (listProjects(board).includes(given)) return given;
  const folder = restoredPath(homeFolder(), given.trim().replace(/^"(.*)"$/, "$1"));
  if (unlessMissing(() => statSync(folder))?.isDirectory()) return projectOf(folder);
  throw new Failure("board.no_folder", { folder: given });
}

/** A task that a person types is never merged into a similar one. */
function add(board: Board, { project, ...task }: z.output<typeof addition>): Task {
  return createTask(board, PERSON, chosenProject(board, project), task, true).task;
}

function applyEdit(board: Board, { id, seen, force, unblock, note, ...given }: z.output<typeof edit>): Task {
  // The page may be a moment behind, and must not take a task back from whoever has it by now.
  if (unblock && getTask(board, id).status !== "blocked") throw new Failure("board.not_blocked");
  const changes = unblock ? { ...given, status: "todo" as const } : given;
  if (seen !== undefined) requireSeen(board, id, seen, Object.keys(changes) as (keyof Task)[]);
  if ((changes.status || changes.blocked_reason) && !force) refuseIfHeld(board, id);
  return updateTask(board, PERSON, id, { ...changes, note });
}

function remove(board: Board, { id, seen, force }: z.output<typeof target>): Task {
  const task = getTask(board, id);
  if (seen !== undefined) requireSeen(board, id, seen, ["status", "title", "description"]);
  if (!force) refuseIfHeld(board, id);
  deleteTask(board, PERSON, id);
  return task;
}

function applyReview(board: Board, { id, seen, accept, note }: z.output<typeof review>): Task {
  // If it was done again since, the verdict is about another diff.
  if (seen !== undefined) requireSeen(board, id, seen, ["status"]);
  if (!accept) return sendBack(board, id, note);
  if (note) updateTask(board, PERSON, id, { note });
  return acceptResult(board, id);
}

function refuseIfHeld(board: Board, id: string): void {
  const { title, holder } = getTask(board, id);
  const session = liveSession(board, holder);
  if (session) throw new Failure("board.held_on_page", { title, ...holderData(session) });
}
