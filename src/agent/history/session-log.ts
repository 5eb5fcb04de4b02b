import { appendFileSync, closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { lineSplitter } from "../../mcp/framing.ts";
import type { Message, Usage } from "../../model/types.ts";
import { Failure, unlessMissing } from "../../platform/errors.ts";
import { ensureFolder, projectFolder } from "../../platform/home.ts";
import { tryLock } from "../../platform/lock.ts";
import { checkVersion } from "../../platform/stored.ts";

const VERSION = 1;
const SUFFIX = ".jsonl";
const HEADER_BYTES = 2048;

/** One line of a session's log. */
export type LogRecord =
  | { type: "session"; version: number; title: string }
  | { type: "turn"; turn: number }
  | { type: "message"; message: Message }
  | { type: "usage"; usage: Usage }
  | { type: "loaded"; server: string }
  /** All messages but the last `kept` give way to these. */
  | { type: "compacted"; summary: Message[]; kept: number };

export interface SessionSummary {
  id: string;
  /** The start of its first prompt. */
  title: string;
  updated: Date;
}

export const sessionsFolder = (home: string, project: string): string => join(projectFolder(home, project), "sessions");

/** This project's sessions, the latest first. */
export function listSessions(home: string, project: string): SessionSummary[] {
  const folder = sessionsFolder(home, project);
  return (unlessMissing(() => readdirSync(folder)) ?? [])
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => ({
      id: name.slice(0, -SUFFIX.length),
      title: titleOf(join(folder, name)),
      updated: statSync(join(folder, name)).mtime,
    }))
    .sort((a, b) => b.updated.getTime() - a.updated.getTime());
}

function titleOf(path: string): string {
  const [file, head] = [openSync(path, "r"), Buffer.alloc(HEADER_BYTES)];
  const lines = head.toString("utf8", 0, readSync(file, head)).split("\n");
  closeSync(file);
  const header = lines.map(parseRecord).find((record) => record?.type === "session");
  return header?.title ?? "";
}

/** A line that a crash tore is not a record. */
function parseRecord(line: string): LogRecord | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** One session's file. It is only ever appended to, by the one process that holds its lock. */
export class SessionLog {
  readonly #folder: string;
  readonly #id: string;
  #open: { file: number; release(): void } | undefined;
  #endsCleanly = true;

  constructor(folder: string, id: string) {
    this.#folder = folder;
    this.#id = id;
  }

  replay(apply: (record: LogRecord) => void): void {
    this.#file();
    const bytes = readFileSync(this.#path);
    const split = lineSplitter(Number.POSITIVE_INFINITY, (line) => {
      const record = parseRecord(line);
      if (record?.type === "session") checkVersion(this.#path, record.version, VERSION);
      if (record) apply(record);
    });
    split(bytes);
    split(Buffer.from("\n"));
    this.#endsCleanly = bytes.at(-1) === 0x0a;
  }

  begin(title: string): void {
    this.append({ type: "session", version: VERSION, title });
  }

  append(record: LogRecord): void {
    const line = `${this.#endsCleanly ? "" : "\n"}${JSON.stringify(record)}\n`;
    this.#endsCleanly = false;
    appendFileSync(this.#file(), line);
    this.#endsCleanly = true;
  }

  close(): void {
    if (!this.#open) return;
    closeSync(this.#open.file);
    this.#open.release();
    this.#open = undefined;
  }

  get #path(): string {
    return join(this.#folder, this.#id + SUFFIX);
  }

  #file(): number {
    if (!this.#open) {
      const release = tryLock(join(ensureFolder(this.#folder), `${this.#id}.lock`));
      if (!release) throw new Failure(`The session ${this.#id} is open in another Deskhand. Close it there first.`);
      this.#open = { file: openSync(this.#path, "a", 0o600), release };
    }
    return this.#open.file;
  }
}
