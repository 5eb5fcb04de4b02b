// Every word here is sent with every request to the model, so the descriptions are as short as they can be.

import * as z from "zod";
import { claimTask, nextReadyTask } from "../../src/kanban/claim.ts";
import { type Created, createTask, createTasks } from "../../src/kanban/create.ts";
import { describeTask, taskLine } from "../../src/kanban/describe.ts";
import { countTasks, listTasks } from "../../src/kanban/list.ts";
import { deleteTask, restoreTask } from "../../src/kanban/remove.ts";
import { subtasksOf } from "../../src/kanban/rows.ts";
import { parseId, parseStatus, parseStatuses } from "../../src/kanban/spelling.ts";
import { OPEN, STATUSES } from "../../src/kanban/task.ts";
import { completeTask, updateTask } from "../../src/kanban/update.ts";
import { sentence } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";
import { defineServer, defineTool } from "../kit/tool.ts";
import { type BoardCall, closeBoard, withBoard } from "./connection.ts";

const DEFAULT_LIMIT = 20;
const MOST_LISTED = 1000;

const text = z.string().optional();
const list = z.array(z.string()).optional();
const flag = z.boolean().optional();
const id = z.string().transform(parseId);
const priority = z.int().optional();
const task = { title: z.string(), description: text, priority, tags: list, parent_id: text, depends_on: list };

const create = defineTool({
  name: "task_create",
  offeredLater: true,
  description: "Add one task, such as work found along the way. A near-duplicate is merged unless force.",
  group: "board",
  kind: "board",
  input: z.object({ ...task, force: flag }),
  run: withBoard(({ force, ...input }, { board, session, project }) =>
    createdLine(createTask(board, session, project, input, force)),
  ),
});

const batch = defineTool({
  name: "task_batch_create",
  description: "Add a plan's steps in order, all or none. parent_id and depends_on may name another member's ref.",
  group: "board",
  kind: "board",
  input: z.object({ tasks: z.array(z.strictObject({ ...task, ref: text })).min(1), force: flag }),
  run: withBoard(({ tasks, force }, { board, session, project }) => ({
    text: createTasks(board, session, project, tasks, force).map(createdLine).join("\n"),
    needsLaterTools: true as const,
  })),
});

const claim = defineTool({
  name: "task_claim",
  offeredLater: true,
  description: "Start a task and get its details. Without id, takes the most urgent ready one.",
  group: "board",
  kind: "board",
  input: z.object({ id: id.optional() }),
  run: withBoard(({ id }, { board, session, project }) => {
    const claimed = claimTask(board, session, { project, id });
    if (!claimed) return sentence("outcome.none_ready", { open: countTasks(board, { project, statuses: OPEN }) });
    const [line = "", ...details] = describeTask(board, claimed.id, session).split("\n");
    return [sentence("outcome.task_claimed", { ...namesOf(claimed), line }), ...details].join("\n");
  }),
});

const update = defineTool({
  name: "task_update",
  offeredLater: true,
  description:
    "Change a task or add a progress note. If you need the user, set blocked with a reason. todo hands it back.",
  group: "board",
  kind: "board",
  input: z.object({
    id,
    status: z.preprocess((status) => parseStatus(String(status)), z.enum(STATUSES)).optional(),
    reason: text,
    note: text,
    ...task,
    title: text,
  }),
  run: withBoard(({ id, reason, ...edit }, { board, session }) => {
    // A reason given with another status explains that change, and blocks nothing.
    const why = edit.status && edit.status !== "blocked" ? { note: edit.note ?? reason } : { blocked_reason: reason };
    const updated = updateTask(board, session, id, { ...edit, ...why });
    return sentence("outcome.task_updated", { ...namesOf(updated), line: taskLine(board, updated, session) });
  }),
});

const complete = defineTool({
  name: "task_complete",
  offeredLater: true,
  description: "Finish a task once its result is checked. Say in summary what was done.",
  group: "board",
  kind: "board",
  input: z.object({ id, summary: z.string() }),
  run: withBoard(({ id, summary }, { board, session, project }) => {
    completeTask(board, session, id, summary);
    const open = subtasksOf(board, id).filter(({ status }) => status !== "done").length;
    const next = nextReadyTask(board, project);
    return sentence("outcome.task_completed", { id, open, ready: next && `${next.id} ${next.title}` });
  }),
});

const listing = z.object({
  status_filter: text.describe("a status, or open"),
  tag_filter: text,
  session_filter: text.describe("made by: current, or a session id"),
  limit: z.int().min(1).optional(),
  id: id.optional(),
});

const listTool = defineTool({
  name: "task_list",
  offeredLater: true,
  description: "See this project's tasks, last updated first (20 by default), or one in full by id.",
  group: "read",
  kind: "board",
  input: listing,
  run: withBoard((args, call) => (args.id ? describeTask(call.board, args.id, call.session) : lines(args, call))),
});

const remove = defineTool({
  name: "task_delete",
  offeredLater: true,
  description: "Remove a task made in error; its subtasks stay. undo brings it back.",
  group: "board",
  kind: "board",
  input: z.object({ id, undo: flag }),
  run: withBoard(({ id, undo }, { board, session }) => {
    if (!undo) return sentence("outcome.task_deleted", { id, kept: deleteTask(board, session, id).length });
    const restored = restoreTask(board, session, id);
    return sentence("outcome.task_restored", { ...namesOf(restored), line: taskLine(board, restored, session) });
  }),
});

function createdLine({ task, duplicate }: Created): string {
  return sentence(duplicate ? "outcome.task_duplicate" : "outcome.task_created", namesOf(task));
}

function namesOf({ id, title, status }: Created["task"]) {
  return { id, title, status };
}

function lines(args: z.output<typeof listing>, { board, session, project }: BoardCall): string {
  const { status_filter = "", tag_filter: tag, session_filter, limit = DEFAULT_LIMIT } = args;
  if (limit > MOST_LISTED) throw new Failure("board.list_too_long", { limit: MOST_LISTED });
  const made = session_filter === "current" ? session : session_filter;
  const statuses = parseStatuses(status_filter);
  const tasks = listTasks(board, { project, statuses, tag, session: made, limit: limit + 1 });
  const shown = tasks.slice(0, limit).map((task) => taskLine(board, task, session));
  return (
    [...shown, ...(tasks.length > limit ? ["…and more: raise limit or filter."] : [])].join("\n") ||
    sentence("outcome.no_tasks")
  );
}

export default defineServer({
  summary: "see and change the board's tasks",
  instructions:
    "The board outlasts this conversation, and the user watches it. Plan work of three or more steps with " +
    "task_batch_create, then task_claim and task_complete each step. To resume, task_list. " +
    "Priority: 1 (highest) to 5, default 3. Tag bugfix or refactor where apt.",
  tools: [create, batch, claim, update, complete, listTool, remove],
  close: closeBoard,
});
