import { extname } from "node:path";
import { type Board, openBoard } from "../kanban/board.ts";
import { createTask } from "../kanban/create.ts";
import { describeTask, taskLine } from "../kanban/describe.ts";
import { EXPORTS } from "../kanban/export.ts";
import { requireUnheld } from "../kanban/leases.ts";
import { countTasks, listTasks } from "../kanban/list.ts";
import { projectOf } from "../kanban/project.ts";
import { deletedTasks, deleteTask, restoreTask } from "../kanban/remove.ts";
import { getTask, historyOf } from "../kanban/rows.ts";
import { parseId, parseStatus, parseStatuses } from "../kanban/spelling.ts";
import { PERSON, type Task, type TaskEdit, withoutSessions } from "../kanban/task.ts";
import { clockOf, dayOf } from "../kanban/time.ts";
import { updateTask } from "../kanban/update.ts";
import { EXIT, UsageError } from "../platform/errors.ts";
import { writeAtomic } from "../platform/stored.ts";
import { printable } from "../platform/text.ts";
import { jsonOption, parseCommand, positiveNumber } from "./options.ts";

const USAGE = `Usage: deskhand task [COMMAND] [--json]

  list [FILTERS] [--limit N] [--deleted]   the default; 20, last updated first
  show ID                                  one task, with its history
  add TITLE [FIELDS] [--force]             --force: even if it looks like a duplicate
  edit ID [FIELDS] [--title TEXT] [--status STATUS] [--reason TEXT] [--note TEXT]
  done ID [SUMMARY]
  remove ID... | remove --session ID       subtasks stay
  restore ID...                            undo a removal
  export [FILTERS] [--format json|csv|markdown] [--output FILE]

FIELDS:  --description TEXT  --priority 1-5  --tag TAG  --parent ID  --after ID
FILTERS: --status todo|in_progress|blocked|done|open  --tag TAG  --search WORDS  --session ID  --all (every project)

A task that a running agent holds needs --force to be moved or removed.`;

const text = { type: "string" } as const;
const many = { type: "string", multiple: true } as const;
const flag = { type: "boolean" } as const;
const OPTIONS = {
  ...jsonOption,
  ...{ title: text, description: text, priority: text, parent: text, status: text, reason: text, note: text },
  ...{ search: text, session: text, limit: text, format: text, output: text, tag: many, after: many },
  ...{ all: flag, deleted: flag, force: flag },
};

type Values = ReturnType<typeof parseCommand<typeof OPTIONS>>["values"];

interface Call {
  board: Board;
  project: string;
  words: string[];
  values: Values;
}

const FIELDS = ["description", "priority", "tag", "parent", "after", "force"];
const FILTERS = ["status", "tag", "search", "session", "all", "limit"];
/** With the flags that each one takes, so that none is dropped in silence. */
const COMMANDS: Record<string, [run: (call: Call) => void, flags: string[]]> = {
  list: [list, [...FILTERS, "deleted"]],
  show: [show, []],
  add: [add, FIELDS],
  edit: [edit, [...FIELDS, "title", "status", "reason", "note"]],
  done: [done, ["force"]],
  remove: [remove, ["session", "force"]],
  restore: [restore, []],
  export: [exportTasks, [...FILTERS, "format", "output"]],
};

export async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseCommand(args, USAGE, OPTIONS);
  const [name = "list", ...words] = positionals;
  const [run, flags] = (Object.hasOwn(COMMANDS, name) && COMMANDS[name]) || [];
  if (!run) throw new UsageError(`There is no command "task ${name}".\n\n${USAGE}`);
  const stray = Object.keys(values).find((given) => given !== "json" && !flags?.includes(given));
  if (stray) throw new UsageError(`"task ${name}" does not take --${stray}.\n\n${USAGE}`);
  const board = openBoard();
  try {
    run({ board, project: projectOf(process.cwd()), words, values });
  } finally {
    board.close();
  }
  return EXIT.done;
}

function list(call: Call): void {
  const { board, project, values } = call;
  const { limit = 20, ...filter } = filterOf(call);
  const tasks = values.deleted ? deletedTasks(board, project, limit) : listTasks(board, { ...filter, limit });
  print(call, tasks, (task) => taskLine(board, task) + (values.all ? ` [${task.project}]` : ""));
  if (values.json || values.deleted) return;
  const more = tasks.length < limit ? 0 : countTasks(board, filter) - limit;
  if (more > 0) console.log(`…and ${more} more. Use --limit or a filter.`);
}

function show({ board, words, values }: Call): void {
  const task = getTask(board, oneId(words));
  const history = historyOf(board, task.id).map(({ at, action, changes: { holder: _, ...changes } }) => ({
    at,
    action,
    changes,
  }));
  const lines = history.map(
    ({ at, action, changes }) => `  ${dayOf(at)} ${clockOf(at)} ${action}: ${Object.keys(changes).join(", ")}`,
  );
  const described = printable(`${describeTask(board, task.id)}\nHistory:\n${lines.join("\n")}`);
  console.log(values.json ? JSON.stringify({ ...withoutSessions(task), history }) : described);
}

function add(call: Call): void {
  const { board, project, words, values } = call;
  const input = { ...fieldsOf(values), title: words.join(" ") };
  const { task, duplicate } = createTask(board, PERSON, project, input, values.force);
  if (duplicate) console.error("A task like it is already there. Use --force to add another.");
  print(call, task);
}

function edit(call: Call): void {
  const { title, status, reason, note } = call.values;
  const changes = {
    ...fieldsOf(call.values),
    title,
    note,
    blocked_reason: reason,
    status: status ? parseStatus(status) : undefined,
  };
  if (Object.values(changes).every((value) => value === undefined))
    throw new UsageError(`Say what to change.\n\n${USAGE}`);
  change(call, oneId(call.words), changes);
}

function done(call: Call): void {
  const summary = call.words.slice(1).join(" ") || undefined;
  change(call, oneId(call.words.slice(0, 1)), { status: "done", summary });
}

function change(call: Call, id: string, changes: TaskEdit): void {
  const task = call.board.write(() => {
    if (changes.status || changes.blocked_reason) leaveHeld(call, id);
    return updateTask(call.board, PERSON, id, changes);
  });
  print(call, task);
}

function remove(call: Call): void {
  const { board, project, words, values } = call;
  if (words.length > 0 === Boolean(values.session)) throw new UsageError("Give either task ids or --session ID.");
  const tasks = board.write(() => {
    const chosen = values.session
      ? listTasks(board, { project, session: values.session })
      : [...new Set(words.map(parseId))].map((id) => getTask(board, id));
    for (const { id } of chosen) {
      leaveHeld(call, id);
      deleteTask(board, PERSON, id);
    }
    return chosen;
  });
  print(call, tasks, ({ id, title }) => `Removed ${title}. To undo: deskhand task restore ${id}`);
}

function restore(call: Call): void {
  const { board, words } = call;
  if (words.length === 0) throw new UsageError('Give the ids to restore. "deskhand task list --deleted" shows them.');
  print(
    call,
    board.write(() => words.map((id) => restoreTask(board, PERSON, parseId(id)))),
  );
}

function exportTasks(call: Call): void {
  const { format, output } = call.values;
  const named = (format ?? (extname(output ?? "").slice(1) || "json")).toLowerCase().replace(/^md$/, "markdown");
  if (!Object.hasOwn(EXPORTS, named))
    throw new UsageError(`"${named}" is not a format. Use --format json, csv or markdown.`);
  const tasks = listTasks(call.board, { ...filterOf(call), order: "created" });
  const content = EXPORTS[named as keyof typeof EXPORTS](tasks, call.board);
  if (output) writeAtomic(output, content);
  else process.stdout.write(process.stdout.isTTY ? printable(content) : content);
}

function leaveHeld({ board, values }: Call, id: string): void {
  if (!values.force) requireUnheld(board, undefined, getTask(board, id), { canForce: true });
}

function filterOf({ project, values, words }: Call) {
  const { all, status = "", tag = [], search, session } = values;
  if (words.length > 0) throw new UsageError(`To look for "${words.join(" ")}", use --search or --status.`);
  if (tag.length > 1) throw new UsageError("Filter by one --tag at a time.");
  const limit = positiveNumber("limit", values.limit);
  const rows = limit && Math.min(Math.ceil(limit), Number.MAX_SAFE_INTEGER);
  return {
    project: all ? undefined : project,
    statuses: parseStatuses(status),
    tag: tag[0],
    search,
    session,
    limit: rows,
  };
}

function fieldsOf({ description, priority, tag, parent, after }: Values) {
  const split = (lists?: string[]) => lists?.flatMap((list) => list.split(/[,，]/));
  return {
    description,
    priority: priority === undefined ? undefined : Number(priority.normalize("NFKC").replace(/^p/i, "")),
    tags: split(tag),
    parent_id: parent && parseId(parent),
    depends_on: split(after)?.map(parseId),
  };
}

function oneId([id, ...rest]: string[]): string {
  if (id === undefined || rest.length > 0) throw new UsageError(`Give one task's id.\n\n${USAGE}`);
  return parseId(id);
}

function print({ board, values }: Call, result: Task | Task[], line = (task: Task) => taskLine(board, task)): void {
  const shown = Array.isArray(result) ? result.map(withoutSessions) : withoutSessions(result);
  console.log(values.json ? JSON.stringify(shown) : printable([result].flat().map(line).join("\n")) || "No tasks.");
}
