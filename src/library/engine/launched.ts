import { setTimeout as sleep } from "node:timers/promises";
import { openDesktop } from "../../desktop/index.ts";
import { isAlive } from "../../platform/processes.ts";

const GRACE_MS = 2000;
const POLL_MS = 20;

/** Ends each program with a window that this process started, itself or through launchers, which end too. */
export async function endLaunchedPrograms(): Promise<void> {
  // With no desktop, nothing was launched.
  const desktop = await openDesktop().catch(() => undefined);
  if (!desktop) return;
  const pids = desktop.windows().flatMap(({ program }) => {
    const line = [program, ...program.ancestors].map(({ pid }) => pid);
    return line.slice(0, Math.max(0, line.indexOf(process.pid)));
  });
  desktop.close();
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    for (const pid of pids) {
      try {
        process.kill(pid, signal);
      } catch {
        // It has ended.
      }
    }
    for (let waited = 0; waited < GRACE_MS && pids.some(isAlive); waited += POLL_MS) await sleep(POLL_MS);
    if (!pids.some(isAlive)) return;
  }
}
