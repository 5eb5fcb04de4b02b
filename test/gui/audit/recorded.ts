import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { AuditLog, auditFolder } from "../../../src/gui/audit/log.ts";
import { summarise } from "../../../src/gui/describe.ts";
import { ensureFolder } from "../../../src/platform/home.ts";
import { sandbox } from "../../support/sandbox.ts";

export const SESSION = "run-1";

/** A home folder with a session's audit log. `record` adds an action to it, by default one that succeeded. */
export function auditedRun() {
  const box = sandbox();
  vi.stubEnv("DESKHAND_HOME", box.home);
  const log = new AuditLog(SESSION, box.home);

  let clock = Date.UTC(2026, 0, 1);
  function record(action, more = {}) {
    const outcome = {
      status: "verified",
      message: "done",
      program: "form",
      durable: action,
      waits: [],
      retries: 0,
      ms: 200,
      waitedMs: 50,
      ...more,
    };
    clock += outcome.ms;
    // One line and no id, as the first release wrote it.
    const line = {
      version: 1,
      time: new Date(clock).toISOString(),
      turn: "1",
      action,
      summary: summarise(action),
      ...outcome,
    };
    appendFileSync(join(ensureFolder(auditFolder(SESSION, box.home)), "log.jsonl"), `${JSON.stringify(line)}\n`);
    return outcome;
  }
  return { box, log, record };
}
