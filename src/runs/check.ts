import { sentence } from "../messages/index.ts";
import { logOnEntry } from "../platform/autostart.ts";
import { daemonStatus } from "../platform/daemon.ts";
import type { Finding } from "../platform/finding.ts";
import { JobStore } from "../scheduler/store.ts";

/** For `deskhand doctor`. It says nothing where no job is waiting. */
export async function checkJobs(home: string): Promise<Finding[]> {
  using store = JobStore.existing(home);
  const count = store?.count(["pending", "queued"]);
  if (!count) return [];
  const warning = (detail: string, command: "start" | "install"): Finding[] => [
    { name: "jobs", status: "warn", detail, fix: sentence("jobs.run_daemon", { command }) },
  ];
  if (!(await daemonStatus())) return warning(sentence("jobs.waiting_for_daemon", { count }), "start");
  if (!(await logOnEntry(home)).exists()) return warning(sentence("jobs.waiting_until_restart", { count }), "install");
  return [{ name: "jobs", status: "ok", detail: sentence("jobs.waiting", { count }) }];
}
