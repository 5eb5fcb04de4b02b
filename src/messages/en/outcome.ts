import { plural } from "../words.ts";

type Named = { name: string };
/** `line` is the whole of what the model is told about the task. */
type TaskLine = { id: string; title: string; status: string; line: string };

/** The lines in which the common tools tell the model how a call went. A person sees them beside the call. */
export const outcome = {
  "outcome.written": ({ name, lines, isNew }: Named & { lines: number; isNew: boolean }) =>
    `${isNew ? "Created" : "Replaced"} ${name}, ${plural(lines, "line")}.`,
  "outcome.edited": ({ name, line, places }: Named & { line: number; places: number }) =>
    `Edited ${name} ${places === 1 ? `at line ${line}` : `in ${places} places`}.`,
  "outcome.moved": ({ from, to }: { from: string; to: string }) => `Moved ${from} to ${to}.`,
  "outcome.deleted": ({ name, count, size }: Named & { count: number; size: string }) =>
    `Deleted ${name}${count > 1 ? ` (${plural(count, "item")}, ${size})` : ""}.`,
  "outcome.empty_file": ({ name }: Named) => `${name} is empty.`,
  "outcome.no_match": () => "No match.",
  "outcome.no_file_matches": () => "No file matches.",

  // The last line under a command's output
  "outcome.exited": ({ code }: { code?: number | null }) => `[Exit code ${code}.]`,
  "outcome.killed": ({ signal }: { signal: string }) => `[Ended by ${signal}.]`,
  "outcome.timed_out": ({ seconds }: { seconds: number }) =>
    `[Timed out after ${seconds} s, and was stopped. Give a longer timeout, or set background.]`,
  "outcome.interrupted": ({ seconds }: { seconds: number }) => `[The command was interrupted after ${seconds} s.]`,
  "outcome.takes_input": ({ id }: { id: string }) => `[Running with id ${id}. Type into it with shell__input.]`,
  "outcome.in_background": ({ id, byUser }: { id: string; byUser: boolean }) =>
    `[${byUser ? "The user moved it. " : ""}Running in the background with id ${id}.]`,
  "outcome.still_running": ({ seconds }: { seconds?: number }) =>
    `[Still running${seconds === undefined ? "" : ` after ${seconds} s`}.]`,
  "outcome.stopped": () => "[Stopped.]",

  "outcome.task_created": ({ id, title }: { id: string; title: string }) => `Created ${id} ${title}`,
  "outcome.task_duplicate": ({ id, title }: { id: string; title: string }) =>
    `Duplicate of ${id} "${title}", which keeps any new description. If it is another task, pass force: true.`,
  "outcome.task_claimed": ({ line }: TaskLine) => `Claimed ${line}`,
  "outcome.task_updated": ({ line }: TaskLine) => `Updated ${line}`,
  "outcome.task_restored": ({ line }: TaskLine) => `Restored ${line}`,
  "outcome.task_completed": ({ id, open, ready }: { id: string; open: number; ready?: string }) =>
    `Completed ${id}.${open > 0 ? ` Subtasks still open: ${open}.` : ""}${ready ? ` Next ready: ${ready}` : ""}`,
  "outcome.task_deleted": ({ id, kept }: { id: string; kept: number }) =>
    `Deleted ${id}.${kept > 0 ? ` Subtasks moved up a level: ${kept}.` : ""} Pass undo: true to bring it back.`,
  "outcome.none_ready": ({ open }: { open: number }) =>
    `No task is ready. ${open > 0 ? `The ${open} still open are held, blocked or waiting for others.` : "None is open."}`,
  "outcome.no_tasks": () => "No tasks.",
};
