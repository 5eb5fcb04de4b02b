import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { isAlive } from "../platform/processes.ts";
import type { Board } from "./board.ts";
import { ENGLISH } from "./wording.ts";

/** A session that has not written its heartbeat for this long loses its claims, even if its process exists. */
const LEASE_SECONDS = 60;

export interface Session {
  id: string;
  project: string;
  label: string;
  machine: string;
  pid: number;
  heartbeat_at: number;
  active_at: number;
  waiting_for: string | null;
  waiting_since: number | null;
  closed: 0 | 1;
}

let machine: string | undefined;

/** Names the set of processes in which a pid has meaning. A container can share the home folder, but not the pids. */
function thisMachine(): string {
  machine ??= `${process.platform} ${hostname()} ${pidNamespace()}`;
  return machine;
}

function pidNamespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}

/** Writes a heartbeat in the name of this process. */
export function saveSession(board: Board, session: Pick<Session, "id" | "project" | "label"> & Partial<Session>): void {
  const { id, project, label, active_at = board.now(), waiting_for = null, waiting_since = null, closed = 0 } = session;
  board.run(
    "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    ...[id, project, label, thisMachine(), process.pid, board.now(), active_at, waiting_for, waiting_since, closed],
  );
}

export function findSession(board: Board, id: string | null): Session | undefined {
  return id === null ? undefined : board.get<Session>("SELECT * FROM sessions WHERE id = ?", id);
}

export function liveSession(board: Board, id: string | null): Session | undefined {
  const session = findSession(board, id);
  return session && lives(board, session) ? session : undefined;
}

export function liveSessions(board: Board): Session[] {
  return board
    .all<Session>("SELECT * FROM sessions WHERE heartbeat_at > ?", board.now() - LEASE_SECONDS)
    .filter((session) => lives(board, session));
}

/** The name under which a session is shown, since its id stays private. */
export function sessionName({ label, pid }: Session, { say } = ENGLISH): string {
  return say("board.session", { label, pid });
}

/** For a sentence about the session that holds a task: its English name, and what a translation makes its own from. */
export function holderData(session: Session) {
  return { holder: sessionName(session), label: session.label, pid: session.pid };
}

function lives(board: Board, session: Session): boolean {
  if (session.closed || board.now() - session.heartbeat_at >= LEASE_SECONDS) return false;
  return session.machine !== thisMachine() || isAlive(session.pid);
}
