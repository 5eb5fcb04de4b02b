import { randomBytes } from "node:crypto";
import { join } from "node:path";
import type { Setup } from "../../config/load.ts";
import type { Message, Usage } from "../../model/types.ts";
import { Failure } from "../../platform/errors.ts";
import { storedPath } from "../../platform/home.ts";
import { readJsonLines } from "../../platform/json-lines.ts";
import { oneLine } from "../../platform/text.ts";
import type { Mode } from "../../policy/decide.ts";
import { findSession } from "./find-session.ts";
import { historyAfter, historyBefore, promptsOf } from "./past-turns.ts";
import { type LogRecord, SessionLog, sessionsFolder } from "./session-log.ts";

export const NO_USAGE: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };

/** These notes are how a log records planning mode, so their words are part of its format. */
const PLANNING_BEGINS = "[Planning mode: read what you need and propose a plan. Change nothing.]";
const PLANNING_ENDS = "[Planning mode is over: you may make changes.]";

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    outputTokens: a.outputTokens + b.outputTokens,
  };
}

/** A session's state. Every change is a record, so that replaying the log gives the same state again. */
export class Conversation {
  readonly id: string;
  readonly home: string;
  messages: Message[] = [];
  usage = NO_USAGE;
  turn = 0;
  /** The start of this turn's prompt. */
  prompt = "";
  /** As the log has them. */
  mode: Mode = "ask";
  context: { used: number; window: number } | undefined;
  /** The servers whose tools the model has loaded, in order. */
  readonly loaded = new Set<string>();
  readonly #log: SessionLog;
  readonly #project: string;
  #title = "";
  #begun = false;
  #toldToPlan = false;

  /** A log in a `subfolder` is not listed among the project's sessions. */
  constructor({ home, project }: Setup, resume?: string | true, subfolder = "") {
    this.id = resume === undefined ? randomBytes(6).toString("hex") : findSession(home, project, resume);
    this.home = home;
    this.#project = project;
    this.#log = new SessionLog(join(sessionsFolder(home, project), subfolder), this.id);
    if (resume !== undefined) this.#log.replay((record) => this.#apply(record));
  }

  get logPath(): string {
    return this.#log.path;
  }

  /** The first words that are offered become the session's title. */
  offerTitle(words: string): void {
    this.#title ||= oneLine(words, 200);
  }

  beginTurn(prompt: string): void {
    this.offerTitle(prompt);
    this.prompt = oneLine(prompt.trim().split("\n", 1)[0] ?? "", 100);
    this.record({ type: "turn", turn: this.turn + 1 });
  }

  /** A session in which nothing was said is not worth a log, so its mode waits for the first turn. */
  keepMode(mode: Mode): void {
    if (this.#begun && mode !== this.mode) this.record({ type: "mode", mode });
  }

  pastTurns(): { turn: number; prompt: string }[] {
    return promptsOf(readJsonLines<LogRecord>(this.logPath));
  }

  rewind(turn: number): void {
    this.record({ type: "rewound", turn, messages: historyBefore(turn, readJsonLines<LogRecord>(this.logPath)) });
  }

  /** Tells the model where planning mode has begun or ended since it was last told, in this run or an earlier one. */
  tellPlanning(isPlanning: boolean): void {
    if (isPlanning === this.#toldToPlan) return;
    this.add({ role: "user", text: isPlanning ? PLANNING_BEGINS : PLANNING_ENDS, note: true });
  }

  add(message: Message): void {
    this.record({ type: "message", message });
  }

  /** Tells the model something that the user did not type. */
  note(text: string): void {
    this.add({ role: "user", text: `[${text}]`, note: true });
  }

  /** What cannot be logged does not happen: a session must never look saved when it is not. */
  record(record: LogRecord): void {
    try {
      if (!this.#begun) this.#log.begin(this.#title, storedPath(this.home, this.#project));
      this.#log.append(record);
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure("agent.cannot_save", { cause: error as Error });
    }
    this.#apply(record);
  }

  close(): void {
    this.#log.close();
  }

  #apply(record: LogRecord): void {
    this.#begun = true;
    if (record.type === "turn") this.turn = record.turn;
    if (record.type === "mode") this.mode = record.mode;
    this.messages = historyAfter(this.messages, record);
    if (record.type === "rewound") this.#toldToPlan = false;
    for (const message of record.type === "message"
      ? [record.message]
      : record.type === "rewound"
        ? record.messages
        : []) {
      if (message.role !== "user" || !message.note) continue;
      if (message.text === PLANNING_BEGINS) this.#toldToPlan = true;
      if (message.text === PLANNING_ENDS) this.#toldToPlan = false;
    }
    if (record.type === "usage") this.context = record.context ?? this.context;
    if (record.type === "compacted" || record.type === "rewound") this.context = undefined;
    if (record.type === "usage") this.usage = addUsage(this.usage, record.usage);
    if (record.type === "loaded") this.loaded.add(record.server);
  }
}
