import { randomBytes } from "node:crypto";
import type { Setup } from "../../config/load.ts";
import type { Message, Usage } from "../../model/types.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import { type LogRecord, listSessions, SessionLog, sessionsFolder } from "./session-log.ts";

export const NO_USAGE: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };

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
  messages: Message[] = [];
  usage = NO_USAGE;
  turn = 0;
  /** The servers whose tools the model has loaded, in order. */
  readonly loaded = new Set<string>();
  readonly #log: SessionLog;
  #begun = false;

  constructor({ home, project }: Setup, resume?: string | true) {
    this.id = resume === undefined ? randomBytes(6).toString("hex") : findSession(home, project, resume);
    this.#log = new SessionLog(sessionsFolder(home, project), this.id);
    if (resume !== undefined) this.#log.replay((record) => this.#apply(record));
  }

  beginTurn(prompt: string): void {
    this.record({ type: "turn", turn: this.turn + 1 }, prompt);
  }

  add(message: Message): void {
    this.record({ type: "message", message });
  }

  /** Tells the model something that the user did not type. */
  note(text: string): void {
    this.add({ role: "user", text: `[${text}]`, note: true });
  }

  /** What cannot be logged does not happen: a session must never look saved when it is not. */
  record(record: LogRecord, title = ""): void {
    try {
      if (!this.#begun) this.#log.begin(oneLine(title, 200));
      this.#log.append(record);
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(
        `Cannot save the session (${messageOf(error)}). Free some space, or set DESKHAND_HOME to a folder you can write.`,
      );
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
    if (record.type === "usage") this.usage = addUsage(this.usage, record.usage);
    if (record.type === "loaded") this.loaded.add(record.server);
    if (record.type === "compacted")
      this.messages = [...record.summary, ...this.messages.slice(this.messages.length - record.kept)];
  }
}

function findSession(home: string, project: string, wanted: string | true): string {
  const ids = listSessions(home, project).map(({ id }) => id);
  const matches = wanted === true ? ids.slice(0, 1) : ids.filter((id) => id.startsWith(wanted.toLowerCase()));
  if (matches.length === 1 && matches[0]) return matches[0];
  if (ids.length === 0) throw new Failure(`There is no session to resume in ${project}.`);
  const fault =
    matches.length === 0 ? `There is no session "${wanted}" in this project` : `"${wanted}" begins several sessions`;
  throw new Failure(`${fault}. The latest are: ${(matches.length > 0 ? matches : ids).slice(0, 5).join(", ")}`);
}
