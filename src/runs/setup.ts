import { existsSync } from "node:fs";
import { loadSetup, type Setup } from "../config/load.ts";
import { Failure } from "../platform/errors.ts";
import { restoredPath } from "../platform/home.ts";
import type { JobSpec } from "./spec.ts";

/**
 * Today's config, with the model and the rights that the job had when it was made. A later change to the config can
 * take rights away, but cannot add any.
 */
export async function setupOf(home: string, spec: JobSpec): Promise<Setup> {
  const project = restoredPath(home, spec.folder);
  if (!existsSync(project)) throw new Failure("jobs.folder_gone", { folder: project });
  const setup = await loadSetup({ home, project, file: spec.configFile && restoredPath(home, spec.configFile) });
  const { gui, jobs, model, permissions } = setup.config;
  const { allow, deny } = spec.permissions;
  const config = {
    ...setup.config,
    model: spec.model ?? model,
    permissions: { allow, deny: [...new Set([...deny, ...permissions.deny])] },
    // With confirmations off, the desktop would be open to a job that was never given it.
    gui: { ...gui, confirm: true, whitelist: gui.whitelist.filter((program) => spec.whitelist.includes(program)) },
    jobs: { ...jobs, allow: jobs.allow.filter((rule) => allow.includes(rule)) },
  };
  return { ...setup, config };
}
