// Which parts of a call a front end may give in the person's language. The rest is shown as the model got it.

import { isOutcome, originOf } from "../messages/origins.ts";
import { type Channel, tell } from "../messages/telling.ts";
import type { Approval } from "../policy/question.ts";
import type { AgentEvent } from "./events.ts";

type Result = Pick<Extract<AgentEvent, { type: "tool_end" }>, "kind" | "text" | "isError" | "details">;

/** Only our failures and outcomes. A file's text or a command's output may quote one of our sentences, and must stay exact. */
export function toldResult({ kind, text, isError, details }: Result, channel?: Channel): string {
  if (isError && (kind !== "execute" || details?.error)) return tell(text, channel);
  const lines = text.split("\n");
  const ours = kind === "execute" ? lines.length - 1 : 0;
  return lines
    .map((line, at) => ((at === ours || kind === "board") && isOutcome(line) ? tell(line, channel) : line))
    .join("\n");
}

/** A command or a diff is shown exactly as it will be used. */
export function toldApproval(approval: Approval): Approval {
  const { title, lasting } = approval;
  return {
    ...approval,
    title: tell(title),
    preview: toldPreview(approval),
    lasting: lasting && tell(lasting),
  };
}

function toldPreview({ preview, format }: Approval): string {
  if (format === "text") return tell(preview);
  // Under a command that the sandbox stopped stands a line of ours.
  return preview.replace(/(?<=\n\n).+$/, (last) => (originOf(last)?.code === "shell.complaint" ? tell(last) : last));
}

/** A line of a diff that is not in a hunk. It may be a remark of ours, bare or in brackets. */
export function toldDiffNote(line: string): string {
  const [, remark] = /^\[(.*)\]$/.exec(line) ?? [];
  return remark ? `[${tell(remark)}]` : tell(line);
}
