// What the page reads of jobs, and how it adds and cancels them.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import * as z from "zod";
import { POOL_VARIABLE } from "../config/child-environment.ts";
import { ERRORS_LANGUAGE_VARIABLE } from "../config/language.ts";
import type { Board } from "../kanban/board.ts";
import { projectName } from "../kanban/project.ts";
import type { Language } from "../messages/languages.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { restoredPath } from "../platform/home.ts";
import { selfCommand } from "../platform/self.ts";
import { awayEntries } from "../runs/away.ts";
import { cancel } from "../runs/jobs.ts";
import { poolJobNumber } from "../runs/pool/address.ts";
import { dismissReminder, firedReminders } from "../runs/reminders.ts";
import { KINDS } from "../runs/spec.ts";
import { chosenProject } from "./edits.ts";
import type { PoolLink } from "./pool.ts";
import type { Routes } from "./web.ts";

const WEEK_SECONDS = 7 * 86_400;

const text = z.string().optional();
const byId = z.object({ id: z.string() });
/** Apart from the first three, each key is an option of `job add`. */
const newJob = z.object({
  kind: z.enum(KINDS),
  project: z.string(),
  description: z.string(),
  at: text,
  flow: text,
  setup: text,
  check: text,
  parallel: text,
  queue: text,
  allow: z.array(z.string()).optional(),
  set: z.array(z.string()).optional(),
});

export type NewJob = z.input<typeof newJob>;

export function jobRoutes(home: string, board: Board, pool: PoolLink, changed: () => void): Routes {
  return {
    "GET away": (input, wording) => {
      const { project } = z.object({ project: text }).parse(input);
      const entries = awayEntries(
        { project, since: board.now() - WEEK_SECONDS, until: board.now() + 1 },
        home,
        wording.tell,
      );
      return entries.map((entry) => ({
        ...entry,
        project: entry.project && projectName(entry.project),
      }));
    },
    "GET reminders": () => firedReminders(home),
    "POST dismiss": (input) => {
      dismissReminder(home, byId.parse(input).id);
      changed();
      return {};
    },
    "POST add-job": (input, { language }) => {
      const job = newJob.parse(input);
      const needsNoFolder = !job.project && (job.kind === "reminder" || job.queue);
      if (!job.project.trim() && !needsNoFolder) throw new Failure("board.no_folder", { folder: '""' });
      const folder = needsNoFolder ? home : restoredPath(home, chosenProject(board, job.project));
      return addJob(job, folder, language, pool.address).finally(changed);
    },
    "POST cancel-job": (input) => {
      const { id } = byId.parse(input);
      const number = poolJobNumber(id);
      return (number === undefined ? cancel(home, id) : pool.cancel(number)).finally(changed);
    },
    "GET has-pool": () => pool.address !== undefined,
    "GET pool": (_, wording) => pool.overview(wording),
    "GET pool-job": (input, wording) => pool.job(poolJobNumber(byId.parse(input).id) ?? 0, wording),
    "POST use-pool": (input) => {
      pool.address = z.object({ address: z.string() }).parse(input).address;
      changed();
      return {};
    },
  };
}

/** Runs `deskhand job add`. Checking a job loads the code of models and flows, and this process must stay small. */
async function addJob(
  { kind, project: _, description, ...options }: NewJob,
  folder: string,
  language: Language,
  pool?: string,
): Promise<unknown> {
  if (!existsSync(folder)) throw new Failure("board.no_folder", { folder });
  const flags = Object.entries(options).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value?.trim() ? `--${name}=${value}` : [])),
  );
  if (kind === "prompt" || kind === "work") flags.push(`--${kind}`);
  if (kind === "flow" && !options.flow?.trim()) throw new Failure("jobs.no_flow");
  const { command, args } = selfCommand(["job", "add", "--json", ...flags, "--", description]);
  const env = { ...process.env, [POOL_VARIABLE]: pool, [ERRORS_LANGUAGE_VARIABLE]: language };
  try {
    return JSON.parse((await promisify(execFile)(command, args, { cwd: folder, env, windowsHide: true })).stdout);
  } catch (error) {
    // After an empty line comes the command's help, which is of no use on the page.
    const said = (error as { stderr?: string }).stderr?.trim().split(/\r?\n\r?\n/)[0];
    throw new Failure("board.job_refused", { reason: said || messageOf(error) });
  }
}
