import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { learnOrigins, type Origin } from "../../messages/index.ts";
import { withOrigins } from "../../messages/origins.ts";
import type { Message, Usage } from "../../model/types.ts";
import { Failure, unlessMissing } from "../../platform/errors.ts";
import { ensureFolder, projectFolder } from "../../platform/home.ts";
import { appendJsonLines, readJsonLines } from "../../platform/json-lines.ts";
import { tryLock } from "../../platform/lock.ts";
import { checkVersion } from "../../platform/stored.ts";
import type { Mode } from "../../policy/decide.ts";

const VERSION = 1;
const SUFFIX = ".jsonl";
const HEADER_BYTES = 8192;

/** The first line of a session's log. Early logs have no `project`. */
interface Header {
  type: "session";
  version: number;
  title: string;
  project?: string;
}

/** One line of a session's log. */
export type LogRecord =
  | Header
  | { type: "turn"; turn: number }
  /** The file adds `origins` to a failed call, so that a resumed session can tell it in any language. */
  | { type: "message"; message: Message; origins?: Origin[] }
  | { type: "usage"; usage: Usage; context?: { used: number; window: number } }
  | { type: "mode"; mode: Mode }
  /** The conversation has gone back to the start of `turn`, when it held these. */
  | { type: "rewound"; turn: number; messages: Message[] }
  | { type: "loaded"; server: string }
  /** All messages but the last `kept` give way to these. */
  | { type: "compacted"; summary: Message[]; kept: number };

export interface SessionSummary {
  id: string;
  /** The start of its first prompt. */
  title: string;
  updated: Date;
  path: string;
  /** As `storedPath` gives it. */
  project?: string;
}

export const sessionsFolder = (home: string, project: string): string => join(projectFolder(home, project), "sessions");

/** This project's sessions, the latest first. */
export function listSessions(home: string, project: string): SessionSummary[] {
  return sessionsIn(sessionsFolder(home, project));
}

/** The sessions of every project, the latest first. */
export function allSessions(home: string, idPrefix = ""): SessionSummary[] {
  return (unlessMissing(() => readdirSync(join(home, "projects"))) ?? [])
    .flatMap((name) => sessionsIn(join(home, "projects", name, "sessions"), idPrefix))
    .sort((a, b) => b.updated.getTime() - a.updated.getTime());
}

/** A log that a full disk left without its header is no session. */
function sessionsIn(folder: string, idPrefix = ""): SessionSummary[] {
  return (unlessMissing(() => readdirSync(folder)) ?? [])
    .filter((name) => name.startsWith(idPrefix) && name.endsWith(SUFFIX))
    .flatMap((name) => {
      const path = join(folder, name);
      const records = readJsonLines<LogRecord>(path, HEADER_BYTES);
      const { title = "", project } = records.find((record) => record.type === "session") ?? {};
      const id = name.slice(0, -SUFFIX.length);
      return records.length > 0 ? { id, title, updated: statSync(path).mtime, path, project } : [];
    })
    .sort((a, b) => b.updated.getTime() - a.updated.getTime());
}

function asStored(record: LogRecord): LogRecord {
  if (record.type !== "message" || record.message.role !== "tool" || !record.message.isError) return record;
  return withOrigins(record, record.message.text);
}

/** One session's file. It is only ever appended to, by the one process that holds its lock. */
export class SessionLog {
  readonly #folder: string;
  readonly #id: string;
  #release: (() => void) | undefined;

  constructor(folder: string, id: string) {
    this.#folder = folder;
    this.#id = id;
  }

  get path(): string {
    return join(this.#folder, this.#id + SUFFIX);
  }

  replay(apply: (record: LogRecord) => void): void {
    const path = this.#lockedPath();
    for (const record of readJsonLines<LogRecord>(path)) {
      if (record.type === "session") checkVersion(path, record.version, VERSION);
      if (record.type === "message") learnOrigins(record.origins);
      apply(record);
    }
  }

  begin(title: string, project: string): void {
    this.append({ type: "session", version: VERSION, title, project });
  }

  append(record: LogRecord): void {
    appendJsonLines(this.#lockedPath(), [asStored(record)]);
  }

  close(): void {
    this.#release?.();
    this.#release = undefined;
  }

  #lockedPath(): string {
    this.#release ??= tryLock(join(ensureFolder(this.#folder), `${this.#id}.lock`));
    if (!this.#release) throw new Failure("agent.session_open", { id: this.#id });
    return this.path;
  }
}
