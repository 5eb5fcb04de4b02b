import prettyBytes from "pretty-bytes";
import type { AgentEvent } from "../agent/events.ts";
import { oneLine, plural, printable } from "../platform/text.ts";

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
    const text = `${label} [${"#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH)}] ${prettyBytes(done)} of ${prettyBytes(total)}`;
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
        stream.write(printable(open ? event.delta : `thinking: ${event.delta.trimStart()}`));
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
        return line(`  ${whose}${event.isError ? "failed: " : ""}${outcome(event)}`);
      }
      case "retry":
        said = "";
        return line(`retry ${event.attempt} in ${Math.ceil(event.seconds)} s: ${event.reason}`);
      case "progress":
        return event.total ? bar(event.label, event.done ?? 0, event.total) : line(event.label);
      case "check":
        // What the model said before a check that fails is not the answer, so the caller will not print it.
        if (!event.passed && said.trim()) line(said.trim());
        said = "";
        line(`check ${event.passed ? "passed" : "failed"}: ${oneLine(event.command, 160)}`);
        return event.passed
          ? undefined
          : line(event.output.trim().split("\n").slice(-CHECK_LINES).join("\n").replace(/^/gm, "  "));
      case "compacted":
        return line(`Compacted from ${event.before} to ${event.after} tokens.`);
      case "warning":
        return line(`warning: ${event.message}`);
      case "result": {
        const { inputTokens, cachedTokens, outputTokens } = event.usage;
        return line(
          `${plural(event.steps, "step")}, ${inputTokens} tokens in (${cachedTokens} cached), ${outputTokens} out. Session ${event.session}.`,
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
  if (!isError) return lines.length > 2 ? plural(lines.length, "line") : oneLine(text, 160);
  if (details?.error && kind !== "execute") return oneLine(text, 400);
  // This is another program's output, in which the cause is most likely the last line that names an error.
  const cause = lines.slice(0, -1).findLast((line) => /error(\[\w+\])?:/i.test(line)) ?? lines.at(-2) ?? "";
  return oneLine(`${cause} ${lines.at(-1)}`, 400);
}
