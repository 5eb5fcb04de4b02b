import { vi } from "vitest";
import { AuditLog } from "../../../src/gui/audit/log.ts";
import { summarise } from "../../../src/gui/describe.ts";
import { sandbox } from "../../support/sandbox.ts";

export const SESSION = "run-1";

/** A home folder with a session's audit log. `record` adds an action to it, by default one that succeeded. */
export function auditedRun() {
  const box = sandbox();
  vi.stubEnv("DESKHAND_HOME", box.home);
  const log = new AuditLog(SESSION, box.home);
  log.open();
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
    log.append({ time: new Date(clock).toISOString(), turn: "1", action, summary: summarise(action), ...outcome }, 200);
    return outcome;
  }
  return { box, log, record };
}
