import { statSync } from "node:fs";
import { sentence } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";
import { isInside, shownPath } from "../../src/platform/paths.ts";
import { findShell } from "../../src/platform/shell.ts";
import { oneLine } from "../../src/platform/text.ts";
import { Refused } from "../../src/policy/authorize.ts";
import { analyseCommand } from "../../src/policy/commands.ts";
import type { CommandSubject, Subject } from "../../src/policy/decide.ts";
import { lookingParts } from "../../src/policy/looking/index.ts";
import { targetOf } from "../kit/paths.ts";
import type { CallContext, ToolOutput } from "../kit/tool.ts";
import { checkRoom, keep, waitingCalls } from "./background.ts";
import { withCheckpoint } from "./checkpoint.ts";
import { Command, type CommandPlan } from "./command.ts";

/** A command that fails at once does so within this, and the model need not ask again. */
const FIRST_LOOK_SECONDS = 1;
/** What programs say when the sandbox stops them. */
const MET_CONFINEMENT =
  /read-only file system|permission denied|operation not permitted|resource busy|network is unreachable|could not resolve|name resolution|failed to (connect|establish)|connection refused|not a git repository|\bE(ROFS|ACCES|AI_AGAIN|NETUNREACH|NOTFOUND|CONNREFUSED)\b|只读文件系统|权限不够|网络不可达/i;

export interface RunArguments {
  command: string;
  cwd?: string;
  timeout?: number;
  background?: boolean;
  interactive?: boolean;
}

export async function runCommand(args: RunArguments, context: CallContext): Promise<ToolOutput> {
  const { command: text, interactive } = args;
  const { config, policy, project } = context;
  const shell = findShell(config.shell.program);
  const cwd = folderOf(args.cwd, context);
  const confined = config.shell.sandbox && !context.byUser;
  const { nestedDelete, ...analysed } = analyseCommand(text, shell.dialect);
  if (nestedDelete) throw new Failure("shell.nested_delete");
  // A rule for a command means that command in the project, and with no keyboard.
  const isAsWritten = isInside(project, cwd) && !interactive;
  const subject: CommandSubject = {
    ...analysed,
    ...(!isInside(project, cwd) && { text: `cd ${cwd} && ${analysed.text}` }),
    opaque: analysed.opaque || !isAsWritten,
    looking: isAsWritten ? await lookingParts(text, shell, cwd, policy) : undefined,
    harmless: confined && (await import("../../src/policy/confinement.ts")).isHarmlessConfined(analysed, project, cwd),
  };
  if (confined) (await import("../../src/platform/sandbox.ts")).requireSandbox();
  const subjects: Subject[] = [subject];
  const preview = cwd === project ? text : `cd ${shownPath(project, cwd)}\n${text}`;
  const asking = (title: string, more = "") => ({
    subjects,
    describe: () => ({ title, preview: preview + more, format: "command" as const }),
  });
  await context.authorize(asking(titleOf(subject, interactive)));

  const plan: CommandPlan = { shell, text, cwd, interactive, confined, onlyLooks: subject.looking?.all };
  const output = await execute(plan, args, context);
  if (!confined || context.signal.aborted || !MET_CONFINEMENT.test(output.text)) return output;
  const noted = (note: string): ToolOutput => ({ ...output, text: `${output.text}\n[${note}]` });
  const inSandbox =
    "It ran in the sandbox, which has no network, hides denied files, and writes only in the project and /tmp.";
  // Git and pipes can exit 0 after such a failure, and then the model is only told.
  if (!output.isError)
    return /read-only file system|resource busy/i.test(output.text) && !plan.onlyLooks ? noted(inSandbox) : output;
  if (!context.attended || context.mode === "plan") return noted(inSandbox);
  const complaint = oneLine(output.text.split("\n").find((line) => MET_CONFINEMENT.test(line)) ?? "", 300);
  try {
    const question = asking(
      sentence("shell.ask_leave_sandbox"),
      `\n\n${sentence("shell.complaint", { said: complaint })}`,
    );
    await context.authorize({ ...question, alwaysAsk: true });
  } catch (error) {
    if (error instanceof Refused) return noted(`${inSandbox} ${error.message}`);
    throw error;
  }
  const outside = await execute({ ...plan, confined: false }, args, context);
  return { ...outside, text: `[It failed in the sandbox, and the user let it run again outside.]\n${outside.text}` };
}

function titleOf({ dangerous }: CommandSubject, interactive?: boolean): string {
  if (dangerous) return sentence("shell.ask_run_deleting");
  return sentence(interactive ? "shell.ask_run_interactive" : "shell.ask_run");
}

function folderOf(given: string | undefined, context: CallContext): string {
  if (!given) return context.project;
  const folder = targetOf(given, context);
  const name = shownPath(context.project, folder);
  if (!context.mayRead(folder))
    throw new Refused("policy.denied", { reason: new Failure("policy.may_not_be_read", { name }) });
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Failure("shell.no_such_folder", { name });
  return folder;
}

function execute(plan: CommandPlan, { timeout, background }: RunArguments, context: CallContext): Promise<ToolOutput> {
  const outlasts = background || plan.interactive;
  if (outlasts) checkRoom();
  return withCheckpoint(plan, context, async () => {
    const call = { isSentAway: false };
    const command = await Command.start(plan, context);
    const seconds = background && !plan.interactive ? FIRST_LOOK_SECONDS : (timeout ?? context.config.shell.timeout);
    waitingCalls.add(call);
    await command.wait(seconds, context, () => call.isSentAway || command.seemsToWait);
    waitingCalls.delete(call);
    if (command.ending) return command.report();
    if (context.signal.aborted || !(outlasts || call.isSentAway)) {
      await command.stop();
      const state = context.signal.aborted
        ? sentence("outcome.interrupted", { seconds: command.seconds })
        : sentence("outcome.timed_out", { seconds });
      return { ...(await command.report(state)), isError: true };
    }
    if (background && timeout) setTimeout(() => command.stop(), timeout * 1000);
    const id = keep(command, context);
    const state = plan.interactive
      ? sentence("outcome.takes_input", { id })
      : sentence("outcome.in_background", { id, byUser: call.isSentAway });
    return { ...(await command.report(state)), needsLaterTools: true };
  });
}
