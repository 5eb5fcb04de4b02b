import prettyBytes from "pretty-bytes";
import type { AgentEvent } from "../agent/events.ts";
import { toldResult } from "../agent/told.ts";
import { onStderr, tell } from "../messages/telling.ts";
import { oneLine, printable } from "../platform/text.ts";

const BAR_WIDTH = 24;
const CHECK_LINES = 5;

/** Shows a run as plain lines, for a person or a log. The answer itself is left to the caller. */
export function progressPrinter(stream: {
  isTTY?: boolean;
  write(text: string): unknown;
}): (event: AgentEvent) => void {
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
    const bytes = onStderr("terminal.bytes_of", { part: prettyBytes(done), total: prettyBytes(total) });
    const text = `${label} [${"#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH)}] ${bytes}`;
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
        stream.write(printable(open ? event.delta : onStderr("terminal.thinking", { text: event.delta.trimStart() })));
        open = "reasoning";
        return;
      case "tool_start":
        if (said.trim()) line(said.trim());
        said = "";
        latestCall = event.id;
        return line(`${event.parent ? ">" : ""}> ${event.name} ${oneLine(gist(event.arguments), 160)}`);
      case "tool_end": {
        // Reads run together, so a result may not stand under its call.
        const whose = event.id === latestCall ? "" : `${event.name}: `;
        latestCall = "";
        const text = outcome({ ...event, text: toldResult(event, "stderr") });
        return line(`  ${whose}${event.isError ? onStderr("terminal.call_failed", { text }) : text}`);
      }
      case "retry":
        said = "";
        return line(onStderr("terminal.retry", { ...event, seconds: Math.ceil(event.seconds) }));
      case "progress": {
        const label = tell(event.label, "stderr");
        return event.total ? bar(label, event.done ?? 0, event.total) : line(label);
      }
      case "check":
        // What the model said before a check that fails is not the answer, so the caller will not print it.
        if (!event.passed && said.trim()) line(said.trim());
        said = "";
        line(onStderr("terminal.check_ran", { passed: event.passed, command: oneLine(event.command, 160) }));
        return event.passed
          ? undefined
          : line(event.output.trim().split("\n").slice(-CHECK_LINES).join("\n").replace(/^/gm, "  "));
      case "compacted":
        return line(onStderr("terminal.run_compacted", event));
      case "warning":
        return line(onStderr("cli.warning", { reason: event.message }));
      case "result": {
        const { inputTokens: input, cachedTokens: cached, outputTokens: output } = event.usage;
        return line(
          onStderr("terminal.run_totals", { steps: event.steps, input, cached, output, session: event.session }),
        );
      }
    }
  };
}

function gist(args: Record<string, unknown>): string {
  const main = args.command ?? args.pattern ?? args.path ?? args.task;
  return typeof main === "string" ? main : JSON.stringify(args);
}

function outcome({ kind, text, isError, details }: Extract<AgentEvent, { type: "tool_end" }>): string {
  const lines = text.trim().split("\n");
  if (!isError) return lines.length > 2 ? onStderr("terminal.lines", { count: lines.length }) : oneLine(text, 160);
  if (details?.error && kind !== "execute") return oneLine(text, 400);
  // This is another program's output, in which the cause is most likely the last line that names an error.
  const cause = lines.slice(0, -1).findLast((line) => /error(\[\w+\])?:/i.test(line)) ?? lines.at(-2) ?? "";
  return oneLine(`${cause} ${lines.at(-1)}`, 400);
}
