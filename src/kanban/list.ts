import type { Board } from "./board.ts";
import { cleanTag } from "./fields.ts";
import { selectTasks } from "./rows.ts";
import { type Condition, searchConditions } from "./search.ts";
import { STATUSES, type Status, type Task } from "./task.ts";

export interface Filter {
  /** Every project, if left out. */
  project?: string;
  statuses?: readonly Status[];
  tag?: string;
  /** The session that made the task. */
  session?: string;
  /** Words that must all occur in the task's texts, tags or notes, in any letter case or width, or be its id. */
  search?: string;
}

export interface Listing extends Filter {
  /** By default the last updated comes first. */
  order?: "updated" | "priority" | "completed" | "created";
  limit?: number;
}

const ORDERS = {
  updated: "t.rev DESC",
  priority: "t.priority, t.seq",
  completed: "t.completed_at DESC, t.rev DESC",
  created: "t.seq",
};

/** Reads the head of each project and status from its index, then merges those. Left to itself, SQLite sorts all. */
export function listTasks(board: Board, listing: Listing = {}): Task[] {
  const { order = "updated", limit = -1, tag } = listing;
  const groups = groupsOf(listing);
  const members = membersOf(listing);
  const headOrder = tag && order === "updated" ? "g.rev DESC" : ORDERS[order];
  const head = `SELECT t.seq ${members.sql} ORDER BY ${headOrder} LIMIT ?`;
  const from = `FROM counts c CROSS JOIN tasks t ON t.seq IN (${head}) ${groups.sql} ORDER BY ${ORDERS[order]} LIMIT ?`;
  return selectTasks(board, from, ...members.values, limit, ...groups.values, limit);
}

export function countTasks(board: Board, filter: Filter): number {
  const groups = groupsOf(filter);
  const members = membersOf(filter);
  const size = members.values.length > 0 ? `(SELECT count(*) ${members.sql})` : "c.n";
  const sql = `SELECT total(${size}) FROM counts c ${groups.sql}`;
  return board.column<number>(sql, ...members.values, ...groups.values)[0] ?? 0;
}

export function listProjects(board: Board): string[] {
  return board.column("SELECT DISTINCT project FROM counts WHERE n > 0 AND status != 'deleted'");
}

/** Steps from one tag to the next in the index, instead of reading a row for every tagged task. */
export function listTags(board: Board, project?: string): string[] {
  return board.column(
    `WITH RECURSIVE names (name) AS (
       SELECT min(tag) FROM tagged
       UNION ALL SELECT (SELECT min(tag) FROM tagged WHERE tag > name) FROM names WHERE name IS NOT NULL)
     SELECT name FROM names WHERE EXISTS (
       SELECT 1 FROM tagged WHERE tag = name AND status != 'deleted'
       AND project IN (SELECT project FROM counts WHERE project = coalesce(?, project))) LIMIT 500`,
    project ?? null,
  );
}

/** SQL that picks the filter's groups. A group is a row of `counts c`: one status in one project. */
function groupsOf({ project, statuses = STATUSES }: Filter) {
  const known = STATUSES.filter((status) => statuses.includes(status)).map((status) => `'${status}'`);
  return {
    sql: `WHERE c.status IN (${known})${project ? " AND c.project = ?" : ""}`,
    values: project ? [project] : [],
  };
}

/** SQL that picks, within the group `c`, the tasks that match the filter. */
function membersOf({ statuses, tag, session, search = "" }: Filter) {
  const keyed = tag ? "g" : "t";
  const given: Condition[] = [
    ...(tag && cleanTag(tag) ? [{ sql: "g.tag = ?", values: [cleanTag(tag)] }] : []),
    ...(session ? [{ sql: "t.agent_session = ?", values: [session] }] : []),
    ...searchConditions(search),
  ];
  // The index of completions is partial, and is used only where the query spells its status.
  const status = String(statuses) === "done" ? "'done'" : "c.status";
  const where = [`${keyed}.project = c.project`, `${keyed}.status = ${status}`, ...given.map(({ sql }) => sql)];
  const tables = tag ? "tagged g CROSS JOIN tasks t ON t.seq = g.task" : "tasks t";
  return { sql: `FROM ${tables} WHERE ${where.join(" AND ")}`, values: given.flatMap(({ values }) => values) };
}
