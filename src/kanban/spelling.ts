// Statuses and ids as people and models write them.
import { UsageError } from "../platform/errors.ts";
import { OPEN, STATUSES, type Status } from "./task.ts";

const OTHER_NAMES: Record<string, Status> = {
  pending: "todo",
  doing: "in_progress",
  completed: "done",
  complete: "done",
  待办: "todo",
  待处理: "todo",
  未开始: "todo",
  进行中: "in_progress",
  处理中: "in_progress",
  受阻: "blocked",
  阻塞: "blocked",
  已阻塞: "blocked",
  已完成: "done",
  完成: "done",
};

export function parseStatus(text: string): Status {
  const letters = lettersOf(text);
  const status = STATUSES.find((known) => lettersOf(known) === letters);
  if (status) return status;
  if (Object.hasOwn(OTHER_NAMES, letters)) return OTHER_NAMES[letters] as Status;
  throw new UsageError("board.bad_status", { text, statuses: STATUSES });
}

/** One status or several with commas, `open` or `all`. */
export function parseStatuses(text: string): Status[] {
  const groups = new Map([
    ["open", OPEN],
    ["未完成", OPEN],
    ["all", STATUSES],
    ["全部", STATUSES],
    ["所有", STATUSES],
    ["", STATUSES],
  ]);
  return (text.match(/[^,，、|｜]+/g) ?? [""]).flatMap(
    (name) => groups.get(name.normalize("NFKC").trim().toLowerCase()) ?? parseStatus(name),
  );
}

/** Ids are also typed in capitals, in full width, or without their prefix. */
export function parseId(text: string): string {
  const id = /^(?:tsk_)?([0-9a-z]{8})$/.exec(text.normalize("NFKC").trim().toLowerCase())?.[1];
  return id ? `tsk_${id}` : text;
}

function lettersOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}
