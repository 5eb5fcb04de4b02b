import { randomInt } from "node:crypto";
import { Failure, UsageError } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { checkLinks, refuseCycles } from "./dependencies.ts";
import { cleanFields, LIMITS } from "./fields.ts";
import { changeTask, findStored, getTask, insertTask } from "./rows.ts";
import { numbersIn, sameTask } from "./similar.ts";
import type { NewTask, Task } from "./task.ts";

const TWIN_SECONDS = 5 * 60;
/** How many of the newest tasks a title is compared with, which bounds the cost after a large import. */
const TWIN_CANDIDATES = 200;
const ID_CHARACTERS = "0123456789abcdefghijklmnopqrstuvwxyz";

export interface Created {
  task: Task;
  /** True if `task` was already there, and stands in for the one asked for. */
  duplicate: boolean;
}

/** One task of a batch. Its `twin` is an existing task that it duplicates. */
interface BatchMember {
  input: NewTask;
  id: string;
  twin?: Task;
}

export function createTask(board: Board, session: string, project: string, input: NewTask, force = false): Created {
  return createTasks(board, session, project, [input], force)[0] as Created;
}

/** All or nothing. `force` skips the search for duplicates. */
export function createTasks(
  board: Board,
  session: string,
  project: string,
  inputs: NewTask[],
  force = false,
): Created[] {
  if (inputs.length > LIMITS.batch) throw new UsageError("board.batch_too_large", { limit: LIMITS.batch });
  return board.write(() => {
    const members: BatchMember[] = inputs.map((input, index) => ({
      input: checked(input, index, inputs),
      id: newId(board),
    }));
    const byRef = indexByRef(members);
    const resolve = (name: string) => byRef.get(name)?.id ?? name;
    if (!force) matchTwins(board, project, members, byRef);
    const created = members.map(({ input, id, twin }) => {
      const links = { parent_id: input.parent_id ? resolve(input.parent_id) : null };
      const wanted = { ...blank(board, session, project, id, input), ...links };
      wanted.depends_on = [...new Set(input.depends_on?.map(resolve))];
      if (!twin) insertTask(board, wanted);
      return { task: twin ? merge(board, session, twin, wanted) : wanted, duplicate: twin !== undefined };
    });
    for (const { input } of members) {
      checkLinks(board, project, [input.parent_id ?? "", ...(input.depends_on ?? [])].map(resolve));
    }
    const linked = created.map(({ task }) => task).filter((task) => task.parent_id || task.depends_on.length > 0);
    refuseCycles(board, linked);
    return created;
  });
}

function checked(input: NewTask, index: number, batch: NewTask[]): NewTask {
  try {
    return cleanFields(input);
  } catch (error) {
    if (batch.length === 1) throw error;
    throw new UsageError("board.bad_batch_member", { position: index + 1, cause: error as Error });
  }
}

function indexByRef(members: BatchMember[]): Map<string, BatchMember> {
  const byRef = new Map<string, BatchMember>();
  for (const member of members) {
    const { ref } = member.input;
    if (ref && byRef.has(ref)) throw new Failure("board.repeated_ref", { ref });
    if (ref) byRef.set(ref, member);
  }
  return byRef;
}

/**
 * Finds the existing task that each member duplicates. Members of one batch never merge with each other: none is
 * stored yet, and an existing task is matched to one member at most.
 */
function matchTwins(board: Board, project: string, members: BatchMember[], byRef: Map<string, BatchMember>): void {
  const seen = new Set<BatchMember>();
  // The caller named these as dependencies, so they cannot be duplicates of the members.
  const taken = new Set(members.flatMap(({ input }) => input.depends_on ?? []));
  const match = (member: BatchMember): void => {
    if (seen.has(member)) return;
    seen.add(member);
    const parent = byRef.get(member.input.parent_id ?? "");
    if (parent) match(parent);
    const parentId = parent?.id ?? (member.input.parent_id || null);
    member.twin = findTwin(board, project, parentId, member.input.title, taken);
    if (member.twin) taken.add(member.twin.id);
    member.id = member.twin?.id ?? member.id;
  };
  members.forEach(match);
}

function findTwin(board: Board, project: string, parent: string | null, title: string, taken: Set<string>) {
  const recent = board.all<{ id: string; title: string; status: string }>(
    `SELECT id, title, status FROM tasks INDEXED BY tasks_by_numbers
     WHERE project = ? AND parent_id IS ? AND numbers = ? AND created_at >= ?
     ORDER BY created_at DESC, seq DESC LIMIT ${TWIN_CANDIDATES}`,
    ...[project, parent, numbersIn(title), board.now() - TWIN_SECONDS],
  );
  const open = recent.filter(({ id, status }) => status !== "done" && status !== "deleted" && !taken.has(id));
  const twin = open.findLast((task) => task.title === title) ?? open.find((task) => sameTask(task.title, title));
  return twin && getTask(board, twin.id);
}

/** Adds what is new to the task that was there, and takes nothing from it. */
function merge(board: Board, session: string, twin: Task, wanted: Task): Task {
  const { description } = wanted;
  const both = description.includes(twin.description) ? description : `${twin.description}\n\n${description}`;
  const fields = cleanFields({
    description: twin.description.includes(description) ? twin.description : both,
    priority: wanted.priority < 3 ? Math.min(wanted.priority, twin.priority) : twin.priority,
    tags: [...twin.tags, ...wanted.tags],
    depends_on: [...twin.depends_on, ...wanted.depends_on],
  });
  return changeTask<Task>(board, session, twin, "updated", fields);
}

function blank(board: Board, session: string, project: string, id: string, input: NewTask): Task {
  return {
    id,
    project,
    title: input.title,
    description: input.description ?? "",
    status: "todo",
    blocked_reason: null,
    priority: input.priority ?? 3,
    tags: input.tags ?? [],
    parent_id: null,
    depends_on: [],
    summary: null,
    note: null,
    created_at: board.now(),
    updated_at: board.now(),
    completed_at: null,
    started_at: null,
    seconds_spent: 0,
    agent_session: session,
    holder: null,
  };
}

function newId(board: Board): string {
  const id = `tsk_${Array.from({ length: 8 }, () => ID_CHARACTERS[randomInt(ID_CHARACTERS.length)]).join("")}`;
  return findStored(board, id) ? newId(board) : id;
}
