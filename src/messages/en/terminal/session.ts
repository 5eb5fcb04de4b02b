import { plural } from "../../words.ts";

function short(count: number): string {
  if (count < 1000) return String(count);
  return count < 1e6 ? `${(count / 1e3).toFixed(1)}k` : `${(count / 1e6).toFixed(2)}M`;
}

export const session = {
  // The prompt and the status line
  "terminal.greeting": () => "/help for keys and commands",
  "terminal.placeholder": () => "Ask anything. / commands, @ files, ! shell",
  "terminal.pasted_lines": ({ index, count }: { index: number; count: number }) =>
    `paste ${index}: ${plural(count, "line")}`,
  "terminal.pasted_characters": ({ index, count }: { index: number; count: number }) =>
    `paste ${index}: ${plural(count, "character")}`,
  "terminal.again_quits": () => "Ctrl+C again quits",
  "terminal.mode": ({ mode }: { mode: "ask" | "edits" | "plan" }) =>
    ({ ask: "asks first", edits: "accepts edits", plan: "plan: read-only" })[mode],
  "terminal.context_used": ({ percent }: { percent: number }) => `${percent}% context`,
  "terminal.tokens_spent": ({ count }: { count: number }) => `${short(count)} tokens`,
  "terminal.sandbox": () => "sandbox",
  "terminal.in_background": ({ count }: { count: number }) => `${count} in background (/jobs)`,
  "terminal.bytes_of": ({ part, total }: { part: string; total: string }) => `${part} of ${total}`,
  "terminal.plan": () => "Plan",
  "terminal.plan_progress": ({ count, total }: { count: number; total: number }) => `${count} of ${total} done`,
  "terminal.blocked_task": ({ title, reason }: { title: string; reason: string | null }) => `${title}: ${reason}`,
  "terminal.earlier_messages": () => "Earlier messages",
  "terminal.history_off": ({ cause }: { cause: string }) => `Input history is off: ${cause}`,

  // While the agent is busy
  "terminal.working": () => "Working",
  "terminal.running": () => "Running",
  "terminal.compacting": () => "Compacting",
  "terminal.switching": () => "Switching",
  "terminal.asking": () => "Asking",
  "terminal.elapsed": ({ seconds }: { seconds: number }) => `${seconds} s`,
  "terminal.esc_stops": () => "Esc stops",
  "terminal.queued": ({ text }: { text: string }) => `queued: ${text}`,

  // The transcript
  "terminal.resumed": ({ session }: { session: string }) => `Resumed ${session}.`,
  "terminal.showing_last": ({ count }: { count: number }) => `Showing the last ${count} messages.`,
  "terminal.to_go_on": ({ session }: { session: string }) => `To go on: deskhand --resume ${session}`,
  "terminal.empty_shell_command": () => "Type a command after the !, such as !git status",
  "terminal.retrying": ({ reason, seconds, hasReplied }: { reason: string; seconds: number; hasReplied: boolean }) =>
    `${reason} ${hasReplied ? "Starting the reply again" : "Trying again"} in ${seconds} s.`,
  "terminal.compacted": ({ before, after }: { before: number; after: number }) =>
    `Compacted the conversation from ${short(before)} to ${short(after)} tokens.`,
  "terminal.folded": () => "Ctrl+O shows the rest",
  "terminal.nothing_folded": () => "Nothing more is folded.",
  "terminal.thought": () => "Thought",
  "terminal.read_thought": () => "Ctrl+O to read",
  "terminal.you_refused": () => "you refused",
  "terminal.lines": ({ count }: { count: number }) => plural(count, "line"),
  "terminal.check": () => "check",
  "terminal.passed": () => "passed",
  "terminal.stopped": () => "Stopped.",

  // Errors
  "terminal.attachment_denied": ({ name }: { name: string }) =>
    `${name} was not attached: a deny rule keeps it from the model.`,
  "terminal.too_many_attachments": ({ limit }: { limit: number }) =>
    `A message takes at most ${limit} attachments. Name their folder instead, and the model reads what it needs.`,
  "terminal.bad_image": ({ path, reason }: { path: string; reason: string }) =>
    `${path} could not be read as an image: ${reason}`,
  "terminal.no_editor": ({ editor }: { editor: string }) => `There is no editor "${editor}". Set EDITOR to one.`,
  "terminal.editor_failed": ({ editor, cause }: { editor: string; cause: string }) =>
    `${editor} failed (${cause}), so the message stays as it was.`,
  "terminal.editor_exit": ({ status }: { status: number | null }) => `exit code ${status}`,
};
