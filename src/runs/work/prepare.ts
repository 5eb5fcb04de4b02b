// Makes the place to work in, and tries all that every task needs, so that one fault does not block them all.

import { type CommandResult, runCommand } from "../../agent/user-command.ts";
import { sentence } from "../../messages/index.ts";
import { checkModel } from "../../model/index.ts";
import { Failure } from "../../platform/errors.ts";
import { rulesFor } from "../../policy/rules.ts";
import { awaitModel, type WorkContext } from "./attempt.ts";

/** A scheduled night waits out an outage of the model. Any other fails at once, since its user is still there. */
export async function prepareNight(context: WorkContext, scheduled: boolean): Promise<void> {
  const { setup, plan, worktree, signal, say } = context;
  const warn = (message: string): void => say(sentence("cli.warning", { reason: message }));
  if (rulesFor(setup.config.permissions.allow, { server: "files", tool: "edit", group: "write" }).length === 0) {
    warn(sentence("work.cannot_edit"));
  }
  await (scheduled ? awaitModel(context) : checkModel(setup, context.onEvent, signal));
  await worktree?.create(warn);
  say(
    worktree
      ? sentence("work.on_branch", { branch: worktree.branch, folder: worktree.folder })
      : sentence("work.in_place"),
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
  context.say(sentence("work.worktree_again"));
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
  say(sentence("work.setup_again", { command }));
  await runCommand(command, setup, signal);
  await worktree?.noteReinstalled();
}

async function runSetup(
  { setup, plan, worktree, signal, say }: WorkContext,
  failure: "jobs.work_setup_fails" | "jobs.work_setup_fails_again" | "jobs.work_setup_fails_for_worker",
): Promise<void> {
  if (plan.setup) {
    say(sentence("work.trying_setup", { command: plan.setup }));
    const { passed, output } = await runCommand(plan.setup, setup, signal, false);
    if (!passed) throw new Failure(failure, { command: plan.setup, output });
  }
  await worktree?.noteInstalled();
}

async function tryCheck({ setup, worktree, signal, say }: WorkContext, check: string): Promise<CommandResult> {
  say(sentence("work.trying_check", { command: check }));
  await worktree?.watchLeftOut();
  const result = await runCommand(check, setup, signal);
  await worktree?.restore();
  return result;
}
