import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { writeAtomic } from "../../platform/atomic.ts";
import { Failure } from "../../platform/errors.ts";
import { ensureFolder, restoredPath } from "../../platform/home.ts";
import { readJsonLines } from "../../platform/json-lines.ts";
import { allSessions, type LogRecord, listSessions, type SessionSummary, sessionsFolder } from "./session-log.ts";

/** Only so much of an id is taken to mean a session of another project. */
const SHORTEST_FOREIGN_ID = 6;

/** The id of the session that `wanted` begins, or of the project's latest one. */
export function findSession(home: string, project: string, wanted: string | true): string {
  const sessions = listSessions(home, project);
  if (wanted === true) {
    const latest = sessions.find(hasMessage);
    if (!latest) throw new Failure("agent.no_sessions", { project });
    return latest.id;
  }
  const prefix = wanted.toLowerCase();
  const matches = sessions.filter(({ id }) => id.startsWith(prefix));
  const latest = (matches.length > 0 ? matches : sessions).slice(0, 5).map(({ id }) => id);
  if (matches.length > 1) throw new Failure("agent.several_sessions", { id: wanted, latest });
  const found = matches[0] ?? takeOver(home, project, prefix);
  if (found) return found.id;
  if (sessions.length === 0) throw new Failure("agent.no_sessions", { project });
  throw new Failure("agent.no_such_session", { id: wanted, latest });
}

/** A full disk can leave a session that ends before its first message. */
function hasMessage({ path }: SessionSummary): boolean {
  return readJsonLines<LogRecord>(path).some(({ type }) => type === "message");
}

/** Sessions are kept by the project's path, so those of a folder that was renamed are copied over when asked for. */
function takeOver(home: string, project: string, prefix: string): SessionSummary | undefined {
  if (prefix.length < SHORTEST_FOREIGN_ID) return undefined;
  const [session] = allSessions(home, prefix);
  if (!session) return undefined;
  const owner = session.project && restoredPath(home, session.project);
  if (owner && existsSync(owner)) throw new Failure("agent.session_elsewhere", { id: session.id, project: owner });
  writeAtomic(join(ensureFolder(sessionsFolder(home, project)), basename(session.path)), readFileSync(session.path));
  return session;
}
