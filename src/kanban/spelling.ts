// Statuses and ids as people and models write them.
import { UsageError } from "../platform/errors.ts";
import { OPEN, STATUSES, type Status } from "./task.ts";

const OTHER_NAMES: Record<string, Status> = {
  pending: "todo",
  doing: "in_progress",
  completed: "done",
  complete: "done",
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
    ["all", STATUSES],
    ["", STATUSES],
  ]);
  return (text.match(/[^,，|]+/g) ?? [""]).flatMap(
    (name) => groups.get(name.trim().toLowerCase()) ?? parseStatus(name),
  );
}

/** Ids are also typed in capitals, or without their prefix. */
export function parseId(text: string): string {
  const id = /^(?:tsk_)?([0-9a-z]{8})$/.exec(text.trim().toLowerCase())?.[1];
  return id ? `tsk_${id}` : text;
}

/** The items of a list that was typed with commas, in English or Chinese. */
export function parseList(text: string): string[] {
  return text.split(/[,，、]/);
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, "");
}
