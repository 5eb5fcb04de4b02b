import { background } from "./board/background.ts";
import { report } from "./board/report.ts";
import { type Holder, tasks } from "./board/tasks.ts";

type TextField = "title" | "description" | "blocked_reason" | "summary" | "note" | "tag";

const MOST_IN_CYCLE = 8;

function cycleText(titles: string[]): string {
  const quoted = titles.map((title) => `"${title}"`);
  const shown = quoted.length > MOST_IN_CYCLE ? [...quoted.slice(0, 4), "…", ...quoted.slice(-3)] : quoted;
  return shown.join(" → ");
}

/** Tasks, the page that shows them, and the pet. */
export const board = {
  ...tasks,
  ...report,
  ...background,

  "board.no_task": ({ id }: { id: string }) => `There is no task "${id}". List the tasks to see their ids.`,
  "board.deleted": ({ id }: { id: string }) => `${id} was deleted. Undo the deletion first.`,
  "board.not_deleted": ({ id }: { id: string }) => `${id} is not deleted.`,
  "board.already_done": ({ id }: { id: string }) => `${id} is already done.`,
  "board.blocked": ({ id, reason }: { id: string; reason: string }) =>
    `${id} is blocked: ${reason}\nIf that is settled, set its status to todo.`,
  "board.not_blocked": () => "That task is no longer blocked.",
  "board.changed_meanwhile": ({ title, fields }: { title: string; fields: string[] }) =>
    `The ${fields.join(" and ").replaceAll("_", " ")} of "${title}" changed meanwhile, so nothing was saved. Look at it first.`,
  "board.nothing_to_review": ({ id }: { id: string }) =>
    `${id} has no result of "deskhand work" that waits for review.`,
  "board.no_note": () => "Say in a note what is to be different.",
  "board.held_on_page": ({ title, holder }: { title: string } & Holder) => `${holder} is at work on "${title}".`,
  "board.job_refused": ({ reason }: { reason: string }) => reason,
  "board.held": ({ id, holder }: { id: string } & Holder) =>
    `${id} is held by ${holder}, and only it can change its status.`,
  "board.held_unless_forced": ({ id, holder }: { id: string } & Holder) =>
    `${id} is held by ${holder}, and only it can change its status. Use --force to take it away.`,
  "board.lease_lost": ({ id, status }: { id: string; status: string }) =>
    `Your lease on ${id} was lost: someone else took the task over. It is ${status} now.`,
  "board.not_ready": ({ id, waitsFor }: { id: string; waitsFor: { id: string; title: string }[] }) =>
    `${id} cannot start before these are done: ${waitsFor.map((task) => `${task.id} "${task.title}"`).join(", ")}.`,

  "board.own_subtask": ({ title }: { title: string }) =>
    `"${title}" would be a subtask of itself. Choose another parent.`,
  "board.other_project": ({ id }: { id: string }) => `${id} belongs to another project.`,
  "board.cycle": ({ titles }: { titles: string[] }) =>
    `That would make a cycle, in which each waits for the next: ${cycleText(titles)}. ` +
    "A parent already waits for its subtasks. Nothing was changed.",

  "board.no_title": () => "A task needs a title.",
  "board.no_reason": () => "Give the reason why the task is blocked.",
  "board.bad_priority": () => "The priority must be a whole number from 1 (the most urgent) to 5.",
  "board.bad_status": ({ text, statuses }: { text: string; statuses: readonly string[] }) =>
    `"${text}" is not a status. Use ${statuses.join(", ")}.`,
  "board.bad_day": ({ text, today }: { text: string; today: string }) =>
    `"${text}" is not a day with the year first. Write it as ${today}, or "yesterday".`,
  "board.too_long": ({ field, length, limit }: { field: TextField; length: number; limit: number }) =>
    `The ${field} has ${length} characters, and the limit is ${limit}. Shorten it.`,
  "board.too_many": ({ field, limit }: { field: "tags" | "dependencies"; limit: number }) =>
    `A task can have at most ${limit} ${field}.`,
  "board.batch_too_large": ({ limit }: { limit: number }) => `A batch holds at most ${limit} tasks. Split it.`,
  "board.bad_batch_member": ({ position, cause }: { position: number; cause: string }) =>
    `Task ${position}: ${cause} No task was created.`,
  "board.repeated_ref": ({ ref }: { ref: string }) => `Two tasks have the ref "${ref}". Give each its own.`,
  "board.list_too_long": ({ limit }: { limit: number }) =>
    `The limit can be at most ${limit}. Narrow the list with a filter.`,
  "board.no_folder": ({ folder }: { folder: string }) =>
    `There is no folder ${folder}. Give the full path of the project.`,

  "board.daemon_stuck": ({ lock }: { lock: string }) =>
    `Another background process holds ${lock} and does not answer. End it.`,
  "board.no_page": () => "There is no such page.",
  "board.wrong_host": ({ host }: { host: string }) => `Use the address ${host}.`,
  "board.foreign_origin": () => "Other sites may not use the board.",
  "board.bad_address": () => "The address is not valid.",
  "board.bad_token": () => 'The token is missing or wrong. Open the board with "deskhand board".',
  "board.wrong_content_type": () => "Send application/json.",
  "board.no_content_length": () => "Send a Content-Length.",
  "board.body_too_large": ({ bytes }: { bytes: number }) => `The limit is ${bytes} bytes.`,
  "board.body_not_json": () => "The body is not JSON.",

  "board.pet_no_display": () =>
    'The pet needs an X11 display, and DISPLAY is not set. It also sits on "deskhand board".',
  "board.pet_no_screen": ({ display }: { display: string }) => `The display ${display} has no screen.`,
};
