import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { messageOf } from "../../platform/errors.ts";
import type { Finding } from "../../platform/finding.ts";
import { smartAppControlFindings } from "../../platform/smart-app-control.ts";
import { type Check, guarded } from "./check.ts";
import { databaseFindings } from "./databases.ts";
import { checkGit, checkHome, checkRipgrep, checkVision, shellCheck } from "./machine.ts";
import { modelFindings } from "./model.ts";
import { serverChecks } from "./servers.ts";

/** Runs every check in turn. One that fails does not stop the others. */
export async function* examine(load: () => Promise<Setup>): AsyncIterable<Finding> {
  yield* await smartAppControlFindings();
  yield await checkHome();
  yield* await guarded("databases", databaseFindings)();
  const checks: Check[] = [];
  try {
    const setup = await load();
    yield configFinding(setup);
    yield* modelFindings(setup);
    checks.push(shellCheck(setup), ...serverChecks(setup));
    checks.push(
      guarded("desktop", async () => (await import("../../gui/check.ts")).checkDesktop(setup.home, setup.config.gui)),
    );
    checks.push(guarded("jobs", async () => (await import("../../runs/check.ts")).checkJobs(setup.home)));
  } catch (error) {
    const fix = sentence("doctor.fix_config");
    yield { name: "config", status: "fail", detail: messageOf(error), fix };
  }
  for (const next of [...checks, checkGit, checkRipgrep, checkVision]) yield* [await next()].flat();
}

function configFinding({ untrusted }: Setup): Finding {
  if (!untrusted) return { name: "config", status: "ok", detail: sentence("doctor.config_valid") };
  const detail = sentence("doctor.untrusted", { files: untrusted.files });
  return { name: "config", status: "warn", detail, fix: sentence("doctor.fix_untrusted") };
}
