import { clockOf, dayOf, durationOf } from "./times.ts";

export type Holder = { holder: string; label: string; pid: number };
type Text = { text: string };
type Cost = { inputTokens: number; outputTokens: number; steps: number; seconds: number };

/** A task as text, and what `deskhand task` says. A model reads the first two groups too, in English. */
export const tasks = {
  "board.session": ({ label, pid }: { label: string; pid: number }) => `${label} (pid ${pid})`,
  "board.remark_yours": () => "yours",
  "board.remark_held": ({ holder }: Holder) => `held by ${holder}`,
  "board.remark_interrupted": () => "interrupted, free to claim",
  "board.remark_parent": ({ id }: { id: string }) => `part of ${id}`,
  "board.remark_after": ({ ids }: { ids: string[] }) => `after ${ids.join(", ")}`,
  "board.remark_note": ({ text }: Text) => `note: ${text}`,

  "board.task_blocked": ({ text }: Text) => `Blocked: ${text}`,
  "board.task_was_blocked": ({ text }: Text) => `It was blocked: ${text}`,
  "board.task_summary": ({ text }: Text) => `Summary: ${text}`,
  "board.task_note": ({ text, byPerson }: Text & { byPerson: boolean }) =>
    `${byPerson ? "Note from the user" : "Note"}: ${text}`,
  "board.task_subtask": ({ id, status, title }: { id: string; status: string; title: string }) =>
    `Subtask: ${id} [${status}] ${title}`,
  "board.more_subtasks": ({ count }: { count: number }) => `…and ${count} more subtasks`,

  "board.history": () => "History:",
  "board.history_entry": (entry: {
    at: number;
    change: "created" | "updated" | "claimed" | "completed" | "deleted" | "restored";
    fields: string[];
  }) => `${dayOf(entry.at)} ${clockOf(entry.at)} ${entry.change}: ${entry.fields.join(", ")}`,
  "board.result_review": ({ review }: { review: "waiting" | "accepted" | "sent back" }) => `Review: ${review}`,
  "board.result_check": ({ command }: { command?: string }) =>
    `Check: ${command === undefined ? "none was run" : `${command} passed`}`,
  "board.result_cost": ({ inputTokens, outputTokens, steps, seconds }: Cost) =>
    `Cost: ${inputTokens} tokens in, ${outputTokens} out, ${steps} steps, ${durationOf(seconds)}`,
  "board.result_no_diff": () => "No file changed.",
  "board.result_diff_cut": () => "[The diff is cut short here.]",

  "board.no_tasks": () => "No tasks.",
  "board.more_tasks": ({ count }: { count: number }) => `…and ${count} more. Use --limit or a filter.`,
  "board.duplicate": () => "A task like it is already there. Use --force to add another.",
  "board.accepted": ({ title }: { title: string }) => `Accepted ${title}.`,
  "board.removed": ({ id, title }: { id: string; title: string }) =>
    `Removed ${title}. To undo: deskhand task restore ${id}`,
};
