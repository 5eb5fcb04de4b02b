import { randomBytes } from "node:crypto";
import type { Setup } from "../../config/load.ts";
import type { Message, Usage } from "../../model/types.ts";
import { Failure } from "../../platform/errors.ts";
import { storedPath } from "../../platform/home.ts";
import { oneLine } from "../../platform/text.ts";
import { findSession } from "./find-session.ts";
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
  /** The servers whose tools the model has loaded, in order. */
  readonly loaded = new Set<string>();
  readonly #log: SessionLog;
  readonly #project: string;
  #title = "";
  #begun = false;
  #toldToPlan = false;

  constructor({ home, project }: Setup, resume?: string | true) {
    this.id = resume === undefined ? randomBytes(6).toString("hex") : findSession(home, project, resume);
    this.home = home;
    this.#project = project;
    this.#log = new SessionLog(sessionsFolder(home, project), this.id);
    if (resume !== undefined) this.#log.replay((record) => this.#apply(record));
  }

  /** The first words that are offered become the session's title. */
  offerTitle(words: string): void {
    this.#title ||= oneLine(words, 200);
  }

  beginTurn(prompt: string): void {
    this.offerTitle(prompt);
    this.record({ type: "turn", turn: this.turn + 1 });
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
    if (record.type === "message") this.messages.push(record.message);
    if (record.type === "message" && record.message.role === "user" && record.message.note) {
      if (record.message.text === PLANNING_BEGINS) this.#toldToPlan = true;
      if (record.message.text === PLANNING_ENDS) this.#toldToPlan = false;
    }
    if (record.type === "usage") this.usage = addUsage(this.usage, record.usage);
    if (record.type === "loaded") this.loaded.add(record.server);
    if (record.type === "compacted")
      this.messages = [...record.summary, ...this.messages.slice(this.messages.length - record.kept)];
  }
}
