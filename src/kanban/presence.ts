import { isBusy } from "../platform/sqlite-errors.ts";
import { type Board, type BoardOptions, openExistingBoard, unixNow } from "./board.ts";
import { forgetOrigins, keepOrigins, QUESTION_CHARACTERS } from "./origins.ts";
import { projectOf } from "./project.ts";
import { markActive } from "./rows.ts";
import { saveSession } from "./sessions.ts";

const HEARTBEAT_MS = 10_000;
const ACTIVITY_SECONDS = 2;

export interface PresenceOptions extends BoardOptions {
  session: string;
  folder: string;
  /** Shown on the cards that this session holds. */
  label?: string;
  /** Called once, the first time that the board cannot be written for a reason other than a lock. */
  onProblem?(error: unknown): void;
}

export function startPresence(options: PresenceOptions): Presence {
  return new Presence(options);
}

/**
 * Keeps a session's row: its heartbeat, which renews every lease it holds, its activity, and the approval it waits
 * for. It never throws and never creates the database; the row appears at the first chance after one exists.
 */
export class Presence {
  readonly #options: PresenceOptions;
  readonly #now: () => number;
  readonly #timer = setInterval(() => this.renew(), HEARTBEAT_MS).unref();
  #open: { board: Board; project: string } | undefined;
  #running = 0;
  #activeAt = 0;
  #writtenAt = 0;
  #waiting: { what: string; since: number } | undefined;
  #closed = false;
  #hasReported = false;

  constructor(options: PresenceOptions) {
    this.#options = options;
    this.#now = options.now ?? unixNow;
    this.renew();
  }

  /** Call it with true when a tool call starts and false when it ends. Calls may overlap. */
  working(started: boolean): void {
    this.#running = Math.max(0, this.#running + (started ? 1 : -1));
    this.#activeAt = this.#now();
    if (Math.abs(this.#activeAt - this.#writtenAt) >= ACTIVITY_SECONDS) this.renew();
  }

  /** What a person is being asked, or undefined once they have answered. */
  waiting(what: string | undefined): void {
    this.#waiting = what === undefined ? undefined : { what, since: this.#now() };
    this.renew();
  }

  renew(): void {
    if (!this.#closed) this.#tryToWrite();
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    clearInterval(this.#timer);
    this.#tryToWrite();
    this.#open?.board.close();
  }

  #tryToWrite(): void {
    try {
      this.#open ??= this.#connect();
      if (this.#open) this.#write(this.#open.board, this.#open.project);
    } catch (error) {
      // A locked or broken board must not stop an agent. The next heartbeat tries again.
      if (isBusy(error) || this.#hasReported || this.#closed) return;
      this.#hasReported = true;
      // Deferred, because the first write happens in the constructor, before the caller is ready for a callback.
      queueMicrotask(() => this.#options.onProblem?.(error));
    }
  }

  #connect(): { board: Board; project: string } | undefined {
    const board = openExistingBoard(this.#options);
    if (!board) return undefined;
    board.get("PRAGMA busy_timeout = 500");
    return { board, project: projectOf(this.#options.folder) };
  }

  #write(board: Board, project: string): void {
    const now = this.#now();
    this.#writtenAt = now;
    if (this.#running > 0 && !this.#waiting) this.#activeAt = now;
    board.write(() => {
      saveSession(board, {
        id: this.#options.session,
        project,
        label: this.#options.label ?? "Deskhand",
        active_at: this.#activeAt,
        waiting_for: this.#waiting?.what.slice(0, QUESTION_CHARACTERS),
        waiting_since: this.#waiting?.since,
        closed: this.#closed ? 1 : 0,
      });
      forgetOrigins(board, this.#options.session);
      if (!this.#closed) keepOrigins(board, this.#options.session, this.#waiting?.what);
      if (now - this.#activeAt <= HEARTBEAT_MS / 1000) markActive(board, project);
    });
  }
}
