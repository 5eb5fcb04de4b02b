// Makes the place to work in, and tries all that every task needs, so that one fault does not block them all.
import { type CommandResult, runCommand } from "../../agent/user-command.ts";
import { checkModel } from "../../model/index.ts";
import { Failure } from "../../platform/errors.ts";
import { rulesFor } from "../../policy/rules.ts";
import { awaitModel, type WorkContext } from "./attempt.ts";

/** A scheduled night waits out an outage of the model. Any other fails at once, since its user is still there. */
export async function prepareNight(context: WorkContext, scheduled: boolean): Promise<void> {
  const { setup, plan, worktree, signal, say } = context;
  const warn = (message: string): void => say(`warning: ${message}`);
  if (rulesFor(setup.config.permissions.allow, { server: "files", tool: "edit", group: "write" }).length === 0) {
    warn('no rule lets the model edit files, so a task that must will be blocked. Add "--allow write".');
  }
  await (scheduled ? awaitModel(context) : checkModel(setup, context.onEvent, signal));
  await worktree?.create(warn);
  say(
    worktree
      ? `Working on ${worktree.branch}, in ${worktree.folder}`
      : "This is no git repository, so changes are made in place.",
  );
  await runSetup(context, "jobs.work_setup_fails");
  if (!plan.check) return;
  const { passed, output } = await tryCheck(context, plan.check);
  if (passed || plan.startFailing) return;
  const lacksSetup = worktree !== undefined && !plan.setup;
  throw new Failure("jobs.work_check_fails", { command: plan.check, output, lacksSetup });
}

/** Git cannot take back what a blocked task changed in a submodule or a set-up folder, so all is made anew. */
export async function prepareAgain(context: WorkContext): Promise<void> {
  context.say("The blocked task changed files that git cannot restore, so the worktree is made again.");
  await context.worktree?.recreate();
  await runSetup(context, "jobs.work_setup_fails_again");
}

/** Makes the worktree of a parallel worker other than the first. */
export async function prepareWorker(context: WorkContext): Promise<void> {
  await context.worktree?.recreate();
  await runSetup(context, "jobs.work_setup_fails_for_worker");
}

/** During a task. A failure is not fatal, since the task may be what broke it, and the check that follows will tell. */
export async function rerunSetup({ setup, worktree, signal, say }: WorkContext, command: string): Promise<void> {
  say(`Other tasks have changed the branch, so the setup runs again: ${command}`);
  await runCommand(command, setup, signal);
  await worktree?.noteReinstalled();
}

async function runSetup(
  { setup, plan, worktree, signal, say }: WorkContext,
  failure: "jobs.work_setup_fails" | "jobs.work_setup_fails_again" | "jobs.work_setup_fails_for_worker",
): Promise<void> {
  if (plan.setup) {
    say(`Trying the setup: ${plan.setup}`);
    const { passed, output } = await runCommand(plan.setup, setup, signal, false);
    if (!passed) throw new Failure(failure, { command: plan.setup, output });
  }
  await worktree?.noteInstalled();
}

async function tryCheck({ setup, worktree, signal, say }: WorkContext, check: string): Promise<CommandResult> {
  say(`Trying the check: ${check}`);
  await worktree?.watchLeftOut();
  const result = await runCommand(check, setup, signal);
  await worktree?.restore();
  return result;
}
