import { attachedNames, typedPart } from "../../agent/attachments.ts";
import type { AgentEvent, RunResult } from "../../agent/events.ts";
import { toldResult } from "../../agent/told.ts";
import { sentence } from "../../messages/index.ts";
import { t, tell } from "../../messages/telling.ts";
import { clip, fold, hang, quoted, shown, wrap } from "../lines.ts";
import { bold, cyan, dim, dotted, glyph, green, italic, magenta, red, spinner, underline } from "../theme.ts";
import {
  type CallOutcome,
  type CallResult,
  callRow,
  foldedNote,
  outcomeOf,
  type ShownCall,
  type ToolEnd,
} from "./call.ts";
import { diffRows } from "./diff.ts";
import { MarkdownStream } from "./markdown-stream.ts";

interface Printer {
  readonly width: number;
  print(rows: string[]): void;
}

const MAX_FOLDS = 50;
const MAX_MESSAGE_ROWS = 15;

/** Turns the agent's events into rows: finished ones for the scrollback, and those that still change. */
export class Transcript {
  private reply: MarkdownStream | undefined;
  private reasoning = "";
  private readonly calls = new Map<string, ShownCall>();
  /** For each thing that was shortened, a function that draws all of it. Ctrl+O takes the last. */
  private readonly folds: ((width: number) => string[])[] = [];
  /** Whether the last row printed is a call's, under which the next call needs no empty row. */
  private afterCall = false;
  private showsNextOutput = false;
  private readonly out: Printer;

  constructor(out: Printer) {
    this.out = out;
  }

  add(event: AgentEvent): void {
    switch (event.type) {
      case "user":
        this.message(event.text);
        break;
      case "reasoning":
        this.endReply();
        this.reasoning += event.delta;
        break;
      case "text":
        this.endReasoning();
        this.reply ??= new MarkdownStream();
        this.reply.add(event.delta);
        break;
      case "step":
        this.settle();
        break;
      case "retry":
        // What is in the scrollback cannot be taken back, so the notice says that it no longer counts.
        this.notice(t("terminal.retrying", { ...event, hasReplied: this.reply !== undefined }));
        break;
      case "tool_start":
        this.settle();
        this.calls.set(event.id, {
          name: event.name,
          arguments: event.arguments,
          isDelegated: event.parent !== undefined,
        });
        break;
      case "tool_progress":
        Object.assign(this.calls.get(event.id) ?? {}, { progress: event.message });
        break;
      case "tool_end":
        this.endCall({ ...event, text: toldResult(event) });
        break;
      case "question": {
        const call = this.calls.get(event.call ?? "");
        if (call && event.question.kind === "approval") call.previewed = event.question.preview;
        break;
      }
      case "check":
        this.check(event);
        break;
      case "compacted":
        this.note(t("terminal.compacted", event));
        break;
      case "warning":
        this.notice(event.message);
        break;
      case "result":
        this.result(event);
        break;
    }
  }

  /** The rows that still change. Whatever became final meanwhile is printed. */
  open(now: number): string[] {
    const { width } = this.out;
    const { finished = [], open = [] } = this.reply?.take(width) ?? {};
    this.print(finished);
    const thought = this.reasoning.slice(-width).trim().split("\n").at(-1);
    const calls = [...this.calls.values()].map((call) => {
      const progress = call.progress
        ?.trimEnd()
        .split(/[\r\n]/)
        .at(-1);
      return callRow(spinner(now), call, tell(progress ?? ""), width);
    });
    return [...open, ...(thought ? ["", dim(italic(clip(thought, width)))] : []), ...calls];
  }

  /** Prints in full the latest thing that is still folded. */
  unfold(): void {
    const rows = this.folds.pop()?.(this.out.width);
    this.print(rows ? ["", ...rows] : ["", dim(t("terminal.nothing_folded"))]);
  }

  /** Something of our own to say, such as a command's answer. */
  note(text: string): void {
    this.print(["", ...wrap(shown(tell(text)), this.out.width)]);
  }

  command(line: string): void {
    this.marked(cyan(`${glyph.prompt} `), line);
  }

  link(url: string): void {
    this.print(fold(underline(shown(url)), this.out.width));
  }

  notice(text: string): void {
    this.marked(magenta("! "), tell(text));
  }

  error(text: string): void {
    this.marked(red(`${glyph.failed} `), tell(text));
  }

  /** The user ran the next command, and wants its output. */
  showNextOutput(): void {
    this.showsNextOutput = true;
  }

  /** Finishes what is open. */
  end(): void {
    this.settle();
    this.calls.clear();
  }

  private message(whole: string): void {
    this.settle();
    // The model is told to go ahead in the same words in every language.
    const text = whole === sentence("terminal.go_ahead") ? t("terminal.go_ahead") : typedPart(whole);
    const rows = (part: string, width: number) => hang(cyan(`${glyph.prompt} `), wrap(bold(shown(part)), width - 2));
    const first = rows(text.slice(0, MAX_MESSAGE_ROWS * this.out.width), this.out.width);
    this.print(["", ...this.folded(first, MAX_MESSAGE_ROWS, (width) => rows(text, width))]);
    for (const name of attachedNames(whole)) this.print([dim(`  + ${clip(name, this.out.width - 4)}`)]);
  }

  private marked(mark: string, text: string): void {
    this.settle();
    this.print(["", ...hang(mark, wrap(shown(text), this.out.width - 2))]);
  }

  private print(rows: string[]): void {
    if (rows.length === 0) return;
    this.afterCall = false;
    this.out.print(rows);
  }

  private remember(whole: (width: number) => string[]): void {
    if (this.folds.push(whole) > MAX_FOLDS) this.folds.shift();
  }

  private folded(rows: string[], limit: number, whole: (width: number) => string[]): string[] {
    if (rows.length <= limit) return rows;
    this.remember(whole);
    return [...rows.slice(0, limit), foldedNote()];
  }

  /** Prints the reasoning and the reply that were still arriving. */
  private settle(): void {
    this.endReasoning();
    this.endReply();
  }

  private endReply(): void {
    this.print(this.reply?.take(this.out.width, true).finished ?? []);
    this.reply = undefined;
  }

  private endReasoning(): void {
    const thought = this.reasoning.trim();
    this.reasoning = "";
    if (!thought) return;
    this.remember((width) => wrap(shown(thought), width).map((row) => dim(italic(row))));
    this.print(["", dim(dotted(italic(t("terminal.thought")), t("terminal.read_thought")))]);
  }

  private endCall(event: ToolEnd): void {
    const call = this.calls.get(event.id) ?? { name: event.name, arguments: {} };
    this.calls.delete(event.id);
    const inFull = this.showsNextOutput && !event.details?.diff;
    this.showsNextOutput = false;
    this.finished(
      call,
      event,
      inFull ? { summary: "", body: quoted(event.text.trimEnd(), this.out.width) } : undefined,
    );
  }

  /** Prints a call that has ended. `outcome` replaces the usual summary of its result. */
  private finished(call: ShownCall, result: CallResult, outcome?: CallOutcome): void {
    const { text, isError, details } = result;
    const { width } = this.out;
    const mark = isError ? red(glyph.failed) : green(glyph.done);
    const diff = details?.diff;
    const whole = (columns: number) => [
      ...fold(`${mark} ${bold(shown(call.name))} ${dim(shown(JSON.stringify(call.arguments)))}`, columns),
      ...(diff ? diffRows(diff, columns) : quoted(text.trimEnd(), columns)),
    ];
    this.remember(whole);
    const { summary, body } = outcome ?? outcomeOf(result, call, width);
    this.print([...(this.afterCall ? [] : [""]), callRow(mark, call, summary, width), ...body]);
    this.afterCall = true;
  }

  /** A check looks like a command that the model ran, except that the output of one that passed is folded. */
  private check({ command, passed, output }: Extract<AgentEvent, { type: "check" }>): void {
    this.settle();
    const call = { name: t("terminal.check"), arguments: { command } };
    this.finished(
      call,
      { kind: "execute", text: output, isError: !passed },
      passed ? { summary: t("terminal.passed"), body: [] } : undefined,
    );
  }

  private result({ status, text }: RunResult): void {
    this.end();
    if (status === "failed") this.error(text);
    else if (status !== "done") this.notice(text || t("terminal.stopped"));
  }
}
