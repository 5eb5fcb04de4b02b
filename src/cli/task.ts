import { extname } from "node:path";
import { type Board, openBoard } from "../kanban/board.ts";
import { parseList } from "../kanban/comma-list.ts";
import { createTask } from "../kanban/create.ts";
import { describeTask, taskLine } from "../kanban/describe.ts";
import { EXPORTS } from "../kanban/export.ts";
import { requireUnheld } from "../kanban/leases.ts";
import { countTasks, listTasks } from "../kanban/list.ts";
import { projectOf } from "../kanban/project.ts";
import { deletedTasks, deleteTask, restoreTask } from "../kanban/remove.ts";
import { acceptResult, resultOf, resultText, sendBack } from "../kanban/results.ts";
import { getTask, historyOf } from "../kanban/rows.ts";
import { parseId, parseStatus, parseStatuses } from "../kanban/spelling.ts";
import { PERSON, type Task, type TaskEdit, withoutSessions } from "../kanban/task.ts";
import { updateTask } from "../kanban/update.ts";
import { wordingOn } from "../kanban/wording.ts";
import { onStderr, onStdout } from "../messages/telling.ts";
import { writeAtomic } from "../platform/atomic.ts";
import { EXIT, UsageError } from "../platform/errors.ts";
import { printable } from "../platform/text.ts";
import type { Command, Flags } from "./command.ts";
import { type Group, type Input, Misuse, repeated, toggle, type Values, valued } from "./command.ts";
import { jsonOption, rowLimit } from "./options.ts";

const DEFAULT_LIMIT = 20;

const fields = {
  description: valued("TEXT", "task --description"),
  priority: valued("1-5", "task --priority"),
  tag: repeated("TAG", "task --tag"),
  parent: valued("ID", "task --parent"),
  after: repeated("ID", "task --after"),
};
const filters = {
  status: valued("STATUS", "task list --status"),
  tag: valued("TAG", "task list --tag"),
  search: valued("WORDS", "task list --search"),
  session: valued("ID", "task list --session"),
  all: toggle("task list --all"),
  limit: valued("N", "task list --limit"),
};
const forceOption = { force: toggle("task --force") };
const addFlags = { ...fields, force: toggle("task add --force") };
const listFlags = { ...filters, deleted: toggle("task --deleted") };
const editFlags = {
  title: valued("TEXT", "task --title"),
  status: valued("STATUS", "task --status"),
  reason: valued("TEXT", "task --reason"),
  note: valued("TEXT", "task --note"),
  ...fields,
  ...forceOption,
};
const removeFlags = { session: valued("ID", "task remove --session"), ...forceOption };
const exportFlags = {
  ...filters,
  format: valued("FORMAT", "task --format"),
  output: valued("FILE", "task --output"),
};
type TaskFlags = Values<Omit<typeof listFlags & typeof exportFlags, "tag"> & typeof editFlags & typeof jsonOption>;

interface TaskCall {
  board: Board;
  project: string;
  words: string[];
  values: TaskFlags;
  typed: Input<Flags>["typed"];
}

/** Every subcommand takes `--json`, and runs with the board open. */
function loader(action: (call: TaskCall) => void, flags: Flags, miscounted?: Command["miscounted"]) {
  const run: Command["run"] = ({ values, positionals, typed }) => {
    const board = openBoard();
    try {
      action({ board, project: projectOf(process.cwd()), words: positionals, values: values as TaskFlags, typed });
    } finally {
      board.close();
    }
    return EXIT.done;
  };
  return (): Command => ({ flags: { ...flags, ...jsonOption }, miscounted, run });
}

const needsOneId = () => new Misuse("cli.one_task");
const needsTitle = () => new Misuse("cli.task_needs_title");
const needsIds = () => new UsageError("cli.restore_needs_ids");
const needsFilter = (words: string[]) => new UsageError("cli.search_needs_flag", { words: words.join(" ") });

export const group: Group = {
  default: "list",
  subcommands: [
    {
      name: "list",
      summary: ["task list", DEFAULT_LIMIT],
      load: loader(list, listFlags, needsFilter),
    },
    { name: "show", positionals: ["ID"], summary: "task show", load: loader(show, {}, needsOneId) },
    { name: "add", positionals: ["TITLE..."], summary: "task add", load: loader(add, addFlags, needsTitle) },
    { name: "edit", positionals: ["ID"], summary: "task edit", load: loader(edit, editFlags, needsOneId) },
    {
      name: "done",
      positionals: ["ID", "[SUMMARY...]"],
      summary: "task done",
      load: loader(done, forceOption, needsOneId),
    },
    {
      name: "accept",
      positionals: ["ID"],
      summary: "task accept",
      load: loader(accept, {}, needsOneId),
    },
    {
      name: "send-back",
      positionals: ["ID", "[NOTE...]"],
      summary: "task send-back",
      load: loader(reject, {}, needsOneId),
    },
    {
      name: "remove",
      positionals: ["[ID...]"],
      summary: "task remove",
      load: loader(remove, removeFlags),
    },
    { name: "restore", positionals: ["ID..."], summary: "task restore", load: loader(restore, {}, needsIds) },
    {
      name: "export",
      summary: "task export",
      load: loader(exportTasks, exportFlags, needsFilter),
    },
  ],
};

function list(call: TaskCall): void {
  const { board, project, values } = call;
  const { limit = DEFAULT_LIMIT, ...filter } = filterOf(call);
  const tasks = values.deleted ? deletedTasks(board, project, limit) : listTasks(board, { ...filter, limit });
  print(call, tasks, (task) => lineOf(board, task) + (values.all ? ` [${task.project}]` : ""));
  if (values.json || values.deleted) return;
  const more = tasks.length < limit ? 0 : countTasks(board, filter) - limit;
  if (more > 0) console.log(onStdout("board.more_tasks", { count: more }));
}

function show({ board, words, values }: TaskCall): void {
  const task = getTask(board, idOf(words));
  const history = historyOf(board, task.id).map(({ at, action, changes: { holder: _, ...changes } }) => ({
    at,
    action,
    changes,
  }));
  const lines = history.map(
    ({ at, action, changes }) =>
      `  ${onStdout("board.history_entry", { at, change: action, fields: Object.keys(changes) })}`,
  );
  const result = resultOf(board, task.id);
  const wording = wordingOn("stdout");
  const parts = [
    describeTask(board, task.id, undefined, wording),
    ...(result ? [resultText(result, wording)] : []),
    onStdout("board.history"),
    ...lines,
  ];
  console.log(
    values.json ? JSON.stringify({ ...withoutSessions(task), history, result }) : printable(parts.join("\n")),
  );
}

function add(call: TaskCall): void {
  const { board, project, words, values } = call;
  const input = { ...fieldsOf(values), title: words.join(" ") };
  const { task, duplicate } = createTask(board, PERSON, project, input, values.force);
  if (duplicate) console.error(onStderr("board.duplicate"));
  print(call, task);
}

function edit(call: TaskCall): void {
  const { title, status, reason, note } = call.values;
  const changes = {
    ...fieldsOf(call.values),
    title,
    note,
    blocked_reason: reason,
    status: status ? parseStatus(status) : undefined,
  };
  if (Object.values(changes).every((value) => value === undefined)) throw new Misuse("cli.nothing_to_change");
  change(call, idOf(call.words), changes);
}

function done(call: TaskCall): void {
  const summary = call.words.slice(1).join(" ") || undefined;
  change(call, idOf(call.words), { status: "done", summary });
}

function accept(call: TaskCall): void {
  print(call, acceptResult(call.board, idOf(call.words)), ({ title }) => onStdout("board.accepted", { title }));
}

function reject(call: TaskCall): void {
  print(call, sendBack(call.board, idOf(call.words), call.words.slice(1).join(" ")));
}

function change(call: TaskCall, id: string, changes: TaskEdit): void {
  const task = call.board.write(() => {
    if (changes.status || changes.blocked_reason) refuseIfHeld(call, id);
    return updateTask(call.board, PERSON, id, changes);
  });
  print(call, task);
}

function remove(call: TaskCall): void {
  const { board, project, words, values } = call;
  if (words.length > 0 === Boolean(values.session)) throw new UsageError("cli.ids_or_session");
  const tasks = board.write(() => {
    const chosen = values.session
      ? listTasks(board, { project, session: values.session })
      : [...new Set(words.map(parseId))].map((id) => getTask(board, id));
    for (const { id } of chosen) {
      refuseIfHeld(call, id);
      deleteTask(board, PERSON, id);
    }
    return chosen;
  });
  print(call, tasks, ({ id, title }) => onStdout("board.removed", { id, title }));
}

function restore(call: TaskCall): void {
  const { board, words } = call;
  print(
    call,
    board.write(() => words.map((id) => restoreTask(board, PERSON, parseId(id)))),
  );
}

function exportTasks(call: TaskCall): void {
  const { format, output } = call.values;
  const named = (format?.normalize("NFKC") ?? (extname(output ?? "").slice(1) || "json"))
    .toLowerCase()
    .replace(/^md$/, "markdown");
  if (!Object.hasOwn(EXPORTS, named)) throw new UsageError("cli.bad_format", { given: named });
  const tasks = listTasks(call.board, { ...filterOf(call), order: "created" });
  const content = EXPORTS[named as keyof typeof EXPORTS](tasks, call.board);
  if (output) writeAtomic(output, content);
  else process.stdout.write(process.stdout.isTTY ? printable(content) : content);
}

function refuseIfHeld({ board, values }: TaskCall, id: string): void {
  if (!values.force) requireUnheld(board, undefined, getTask(board, id), { canForce: true });
}

function filterOf({ project, values, typed }: TaskCall) {
  const { all, status = "", search, session } = values;
  const tags = typed.filter(({ name }) => name === "tag");
  if (tags.length > 1) throw new UsageError("cli.one_tag");
  return {
    project: all ? undefined : project,
    statuses: parseStatuses(status),
    tag: tags[0]?.value,
    search,
    session,
    limit: rowLimit(values.limit),
  };
}

function fieldsOf({ description, priority, tag, parent, after }: TaskFlags) {
  const split = (lists?: string[]) => lists?.flatMap(parseList);
  return {
    description,
    priority: priority === undefined ? undefined : Number(priority.normalize("NFKC").replace(/^p/i, "")),
    tags: split(tag),
    parent_id: parent && parseId(parent),
    depends_on: split(after)?.map(parseId),
  };
}

function idOf([id = ""]: string[]): string {
  return parseId(id);
}

function lineOf(board: Board, task: Task): string {
  return taskLine(board, task, undefined, wordingOn("stdout"));
}

function print({ board, values }: TaskCall, result: Task | Task[], line = (task: Task) => lineOf(board, task)): void {
  const shown = Array.isArray(result) ? result.map(withoutSessions) : withoutSessions(result);
  console.log(
    values.json ? JSON.stringify(shown) : printable([result].flat().map(line).join("\n")) || onStdout("board.no_tasks"),
  );
}
