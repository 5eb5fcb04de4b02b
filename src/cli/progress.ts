import prettyBytes from "pretty-bytes";
import type { AgentEvent } from "../agent/events.ts";
import { toldResult } from "../agent/told.ts";
import { sentence } from "../messages/index.ts";
import { onStderr, tell } from "../messages/telling.ts";
import { oneLine, printable } from "../platform/text.ts";
import { barOf } from "./bar.ts";

type ToolEnd = Extract<AgentEvent, { type: "tool_end" }>;

const CHECK_LINES = 5;

/** How the lines are worded. */
export interface Voice {
  say: typeof sentence;
  tell(text: string): string;
  result(event: ToolEnd): string;
}

export const FOR_STDERR: Voice = {
  say: onStderr,
  tell: (text) => tell(text, "stderr"),
  result: (event) => toldResult(event, "stderr"),
};

/** A stored log is English whatever the language, in sentences that can be told when it is read. */
export const FOR_LOG: Voice = { say: sentence, tell: (text) => text, result: ({ text }) => text };

/** Shows a run as plain lines, for a person or a log. The answer itself is left to the caller. */
export function progressPrinter(
  stream: { isTTY?: boolean; write(text: string): unknown },
  voice = FOR_STDERR,
): (event: AgentEvent) => void {
  const { say } = voice;
  /** What the model has said since its last call. If no call follows, it is the answer. */
  let said = "";
  let latestCall = "";
  /** What stands on the line that has not been ended yet. */
  let open: "reasoning" | "bar" | undefined;
  let printedTenth = -1;
  const endLine = (): void => {
    if (open) stream.write("\n");
    open = undefined;
  };
  const line = (text: string): void => {
    endLine();
    stream.write(`${printable(text)}\n`);
  };
  const bar = (label: string, done: number, total: number): void => {
    const share = Math.min(1, done / total);
    const bytes = say("terminal.bytes_of", { part: prettyBytes(done), total: prettyBytes(total) });
    const text = `${label} ${barOf(share)} ${bytes}`;
    if (stream.isTTY) {
      stream.write(`\r${printable(text)}   `);
      open = "bar";
    } else if (Math.floor(share * 10) !== printedTenth) line(text);
    printedTenth = Math.floor(share * 10);
  };
  return (event) => {
    switch (event.type) {
      case "text":
        said += event.delta;
        return;
      case "reasoning":
        if (open !== "reasoning") endLine();
        stream.write(printable(open ? event.delta : say("terminal.thinking") + event.delta.trimStart()));
        open = "reasoning";
        return;
      case "tool_start":
        if (said.trim()) line(said.trim());
        said = "";
        latestCall = event.id;
        return line(`${event.parent ? ">" : ""}> ${event.name} ${oneLine(gist(event.arguments), 160)}`);
      case "tool_end": {
        // Reads run together, so a result may not stand under its call.
        const isUnderItsCall = event.id === latestCall;
        latestCall = "";
        const text = outcome({ ...event, text: voice.result(event) }, voice);
        const summary = event.isError ? say("terminal.call_failed", { reason: text }) : text;
        return line(`  ${isUnderItsCall ? summary : say("terminal.call_ended", { name: event.name, summary })}`);
      }
      case "retry":
        said = "";
        return line(say("terminal.retry", { ...event, seconds: Math.ceil(event.seconds) }));
      case "progress": {
        const label = voice.tell(event.label);
        return event.total ? bar(label, event.done ?? 0, event.total) : line(label);
      }
      case "check":
        // What the model said before a check that fails is not the answer, so the caller will not print it.
        if (!event.passed && said.trim()) line(said.trim());
        said = "";
        line(say("terminal.check_ran", { passed: event.passed, command: oneLine(event.command, 160) }));
        return event.passed
          ? undefined
          : line(event.output.trim().split("\n").slice(-CHECK_LINES).join("\n").replace(/^/gm, "  "));
      case "compacted":
        return line(say("terminal.run_compacted", event));
      case "warning":
        return line(say("cli.warning", { reason: event.message }));
      case "result": {
        const { inputTokens: input, cachedTokens: cached, outputTokens: output } = event.usage;
        return line(say("terminal.run_totals", { steps: event.steps, input, cached, output, session: event.session }));
      }
    }
  };
}

function gist(args: Record<string, unknown>): string {
  const main = args.command ?? args.pattern ?? args.path ?? args.task;
  return typeof main === "string" ? main : JSON.stringify(args);
}

function outcome({ kind, text, isError, details }: ToolEnd, { say }: Voice): string {
  const lines = text.trim().split("\n");
  if (!isError) return lines.length > 2 ? say("terminal.lines", { count: lines.length }) : oneLine(text, 160);
  if (details?.error && kind !== "execute") return oneLine(text, 400);
  // This is another program's output, in which the cause is most likely the last line that names an error.
  const cause = lines.slice(0, -1).findLast((line) => /error(\[\w+\])?:/i.test(line)) ?? lines.at(-2) ?? "";
  return oneLine(`${cause} ${lines.at(-1)}`, 400);
}
