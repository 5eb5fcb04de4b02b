// Reading and writing single tasks. Every write passes through here, which is what keeps the history complete.
import { Failure } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import type { Board } from "./board.ts";
import { numbersIn } from "./similar.ts";
import type { Status, Task } from "./task.ts";

export type Action = "created" | "updated" | "claimed" | "completed" | "deleted" | "restored";
export type StoredTask = Omit<Task, "status"> & { status: Status | "deleted" };
/** For each field, the value before and after. */
export type Changes = { [Field in keyof StoredTask]?: [StoredTask[Field] | null, StoredTask[Field]] };

export interface HistoryEntry {
  seq: number;
  task_id: string;
  at: number;
  session: string;
  action: Action;
  changes: Changes;
}

type Row = Omit<Task, "tags" | "depends_on"> & { tags: string; depends_on: string };

const FIELDS = [
  ...["id", "project", "title", "description", "status", "blocked_reason", "priority", "tags", "parent_id"],
  ...["depends_on", "summary", "note", "created_at", "updated_at", "completed_at", "started_at", "seconds_spent"],
  ...["agent_session", "holder"],
] as (keyof Task)[];
const SELECT = `SELECT ${FIELDS.map((field) => `t.${field}`).join()}`;
const INSERT = `INSERT INTO tasks (${FIELDS.join()}, numbers, rev) VALUES (${"?,".repeat(FIELDS.length)} ?, ?)`;

/** `from` is the rest of a query, in which the tasks table is called `t`. */
export function selectTasks(board: Board, from: string, ...values: (string | number)[]): Task[] {
  return board
    .all<Row>(`${SELECT} ${from}`, ...values)
    .map((row) => ({ ...row, tags: JSON.parse(row.tags), depends_on: JSON.parse(row.depends_on) }));
}

export function findStored(board: Board, id: string): StoredTask | undefined {
  return selectTasks(board, "FROM tasks t WHERE id = ?", id)[0];
}

export function findTask(board: Board, id: string): Task | undefined {
  return selectTasks(board, "FROM tasks t WHERE id = ? AND status != 'deleted'", id)[0];
}

export function getTask(board: Board, id: string): Task {
  const task = findTask(board, id);
  if (task) return task;
  if (findStored(board, id)) throw new Failure("board.deleted", { id });
  throw new Failure("board.no_task", { id: oneLine(id, 40) });
}

export function subtasksOf(board: Board, id: string): Task[] {
  return selectTasks(board, "FROM tasks t WHERE parent_id = ? AND status != 'deleted' ORDER BY seq", id);
}

export function insertTask(board: Board, task: Task): void {
  const given = (["title", "description", "status", "priority", "tags", "parent_id", "depends_on"] as const).filter(
    (field) => String(task[field] ?? "") !== "",
  );
  const changes = Object.fromEntries(given.map((field) => [field, [null, task[field]]]));
  const rev = record(board, task.agent_session, task, "created", changes);
  board.run(INSERT, ...FIELDS.map((field) => toSql(task[field])), numbersIn(task.title), rev);
}

/** Writes those of `fields` that differ. If none does, nothing is recorded. A note counts even if it repeats the last. */
export function changeTask<Changed extends StoredTask>(
  board: Board,
  session: string,
  task: StoredTask,
  action: Action,
  fields: Partial<Changed>,
): Changed {
  const next: Partial<StoredTask> = fields;
  const differs = (field: keyof Task) => next[field] !== undefined && toSql(next[field]) !== toSql(task[field]);
  const changed = FIELDS.filter((field) => differs(field) || (field === "note" && next.note));
  if (changed.length === 0) return task as Changed;
  const changes = Object.fromEntries(changed.map((field) => [field, [task[field], next[field]]]));
  const after = {
    ...task,
    ...Object.fromEntries(changed.map((field) => [field, next[field]])),
    updated_at: board.now(),
  };
  const rev = record(board, session, task, action, changes);
  const columns = changed.map((field) => [field, toSql(after[field])] as [string, string | number | null]);
  if (changed.includes("title")) columns.push(["numbers", numbersIn(after.title)]);
  columns.push(["updated_at", after.updated_at], ["rev", rev]);
  const assignments = columns.map(([name]) => `${name} = ?`).join();
  board.run(`UPDATE tasks SET ${assignments} WHERE id = ?`, ...columns.map(([, value]) => value), task.id);
  return after as Changed;
}

export function historyOf(board: Board, id: string): HistoryEntry[] {
  return selectHistory(board, "task_id = ? ORDER BY seq", id);
}

export function historyAfter(board: Board, seq: number, limit: number): HistoryEntry[] {
  return selectHistory(board, "seq > ? ORDER BY seq LIMIT ?", seq, limit);
}

export function latestChange(board: Board): number {
  return board.column<number | null>("SELECT max(seq) FROM history")[0] ?? 0;
}

export function markActive(board: Board, project: string): void {
  board.run("INSERT OR IGNORE INTO activity VALUES (?, ?)", Math.floor(board.now() / 60), project);
}

function selectHistory(board: Board, where: string, ...values: (string | number)[]): HistoryEntry[] {
  return board
    .all<Omit<HistoryEntry, "changes"> & { changes: string }>(`SELECT * FROM history WHERE ${where}`, ...values)
    .map((entry) => ({ ...entry, changes: JSON.parse(entry.changes) }));
}

function record(board: Board, session: string, task: StoredTask, action: Action, changes: object): number {
  markActive(board, task.project);
  const sql = "INSERT INTO history (task_id, at, session, action, changes) VALUES (?, ?, ?, ?, ?)";
  return board.run(sql, task.id, board.now(), session, action, JSON.stringify(changes));
}

function toSql(value: StoredTask[keyof StoredTask]): string | number | null {
  return Array.isArray(value) ? JSON.stringify(value) : value;
}
