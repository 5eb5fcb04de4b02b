import { existsSync } from "node:fs";
import { auditFolder } from "../gui/audit/log.ts";

/** The command that opens a session's trace, if it used the desktop. */
export function traceOf(session: string, home: string): string | undefined {
  return existsSync(auditFolder(session, home)) ? `deskhand gui log ${session}` : undefined;
}
