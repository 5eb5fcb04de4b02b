import type { Setup } from "../../config/load.ts";
import { checkModel } from "../../model/index.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import type { Finding } from "../../platform/finding.ts";
import { type Check, check, guarded } from "./check.ts";
import { databaseFindings } from "./databases.ts";
import { checkGit, checkHome, checkRipgrep, checkVision, shellCheck } from "./machine.ts";
import { serverChecks } from "./servers.ts";

const MODEL_SECONDS = 120;

/** Runs every check in turn. One that fails does not stop the others. */
export async function* examine(load: () => Promise<Setup>): AsyncIterable<Finding> {
  yield await checkHome();
  yield* await guarded("databases", databaseFindings)();
  const checks: Check[] = [];
  try {
    const setup = await load();
    yield configFinding(setup);
    checks.push(modelCheck(setup), shellCheck(setup), ...serverChecks(setup));
    checks.push(
      guarded("desktop", async () => (await import("../../gui/check.ts")).checkDesktop(setup.home, setup.config.gui)),
    );
    checks.push(guarded("jobs", async () => (await import("../../runs/check.ts")).checkJobs(setup.home)));
  } catch (error) {
    const fix = "Correct that, and run doctor again to check the model, the shell and the servers.";
    yield { name: "config", status: "fail", detail: messageOf(error), fix };
  }
  for (const next of [...checks, checkGit, checkRipgrep, checkVision]) yield* [await next()].flat();
}

function configFinding({ untrusted }: Setup): Finding {
  if (!untrusted) return { name: "config", status: "ok", detail: "Valid" };
  const detail = `Settings in ${untrusted.files.join(" and ")} are ignored, since they are not trusted.`;
  return { name: "config", status: "warn", detail, fix: 'Run "deskhand trust" to read and accept them.' };
}

function modelCheck(setup: Setup): Check {
  return check(
    "model",
    'Correct the model section of the config, or run "deskhand" and choose one in /model.',
    async () => {
      const stop = new AbortController();
      const timer = setTimeout(() => stop.abort(new Failure(`No answer in ${MODEL_SECONDS} s.`)), MODEL_SECONDS * 1000);
      try {
        // A check should not fetch gigabytes.
        const refuseDownload = (event: { type: string; total?: number }) =>
          event.total && stop.abort(new Failure('The local model is not downloaded yet. "deskhand" downloads it.'));
        return `${await checkModel(setup, refuseDownload, stop.signal)} answers`;
      } catch (error) {
        throw stop.signal.reason ?? error;
      } finally {
        clearTimeout(timer);
      }
    },
  );
}
