import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { AgentEvent, RunStatus } from "../../agent/events.ts";
import { addUsage, NO_USAGE } from "../../agent/history/conversation.ts";
import { Stop } from "../../agent/turn.ts";
import { runCommand } from "../../agent/user-command.ts";
import type { Setup } from "../../config/load.ts";
import { openBoard } from "../../kanban/board.ts";
import { claimTask, nextReadyTask } from "../../kanban/claim.ts";
import { describeTask } from "../../kanban/describe.ts";
import { countTasks } from "../../kanban/list.ts";
import { startPresence } from "../../kanban/presence.ts";
import { projectOf } from "../../kanban/project.ts";
import { checkModel } from "../../model/index.ts";
import type { Usage } from "../../model/types.ts";
import { Failure, messageOf, UsageError } from "../../platform/errors.ts";
import { projectFolder, restoredPath } from "../../platform/home.ts";
import { tryLock } from "../../platform/lock.ts";
import { oneLine, plural } from "../../platform/text.ts";
import { rulesFor } from "../../policy/rules.ts";
import type { Listener } from "../execute.ts";
import type { WorkPlan } from "../spec.ts";
import { attemptTask, awaitModel, type Bench } from "./attempt.ts";
import { recordWork, tokensText } from "./journal.ts";
import {
  handBack,
  hasUnderway,
  type Ledger,
  noteUnderway,
  recoverUnderway,
  settle,
  type TaskReport,
} from "./settle.ts";
import { isInRepository, Worktree } from "./worktree.ts";

const NIGHT_MINUTES = 480;

export interface Night {
  /** `done` is that no ready task is left, whatever became of each. */
  status: RunStatus;
  text: string;
  tasks: TaskReport[];
  branch?: string;
  steps: number;
  usage: Usage;
}

/** Takes the project's ready tasks one by one. A scheduled night waits out an outage at its start too. */
export async function runNight(
  setup: Setup,
  plan: WorkPlan,
  listener: Listener,
  { scheduled = false } = {},
): Promise<Night> {
  const { home } = setup;
  const project = projectOf(setup.project);
  const stateFolder = projectFolder(home, restoredPath(home, project));
  using cleanup = new DisposableStack();
  const release = tryLock(join(stateFolder, "work.lock"));
  if (!release) throw new Failure('"deskhand work" is already running for this project.');
  cleanup.defer(release);
  const board = cleanup.adopt(openBoard(), (opened) => opened.close());
  const session = randomUUID();
  cleanup.adopt(startPresence({ session, folder: setup.project, label: "deskhand work" }), (presence) =>
    presence.close(),
  );
  const worktree = isInRepository(setup.project)
    ? await Worktree.of(home, setup.project, restoredPath(home, project))
    : undefined;
  const ledger: Ledger = { home, stateFolder, board, project, session, worktree };
  const night: Night = { status: "done", text: "", tasks: [], steps: 0, usage: NO_USAGE };
  const bench: Bench = {
    ...limited(listener, plan, night, cleanup),
    setup: { ...setup, project: worktree?.folder ?? setup.project },
    plan,
    worktree,
  };

  const recovered = await recoverUnderway(ledger);
  if (recovered) listener.say(reportLine(recovered));
  if (recovered?.status === "done") night.tasks.push(recovered);
  let ending = "";
  try {
    if (nextReadyTask(board, project)) await takeTasks(ledger, bench, night, await prepare(bench, scheduled));
  } catch (error) {
    if (error instanceof UsageError && night.tasks.length === 0) throw error;
    const cause = bench.signal.aborted ? bench.signal.reason : error;
    [night.status, ending] = [cause instanceof Stop ? cause.status : "failed", messageOf(cause)];
    // A scheduled night has its job's own record.
    if (!scheduled)
      recordWork(home, project, { outcome: "failed", title: "deskhand work ended early", detail: ending });
  } finally {
    // After a failure of git itself, the worktree may hold the only copy of a task's changes.
    if (!hasUnderway(ledger)) await worktree?.remove().catch((error) => listener.say(`warning: ${messageOf(error)}`));
  }
  night.branch = night.tasks.findLast(({ commit }) => commit)?.branch;
  return { ...night, text: [ending, ...summary(night, ledger)].filter(Boolean).join("\n") };
}

/** A listener whose signal also aborts at the night's limits. */
function limited(
  listener: Listener,
  { limits }: WorkPlan,
  night: Night,
  cleanup: DisposableStack,
): Listener & Pick<Bench, "stop"> {
  const abort = new AbortController();
  const stop = (reason: string): void => abort.abort(new Stop("stopped", reason));
  const minutes = limits.minutes ?? NIGHT_MINUTES;
  cleanup.use(setTimeout(() => abort.abort(limitReached(Math.ceil(minutes), "minute")), minutes * 60_000));
  if (listener.signal.aborted) stop("Stopped.");
  listener.signal.addEventListener("abort", () => stop("Stopped."));
  let tokens = 0;
  const onEvent = (event: AgentEvent): void => {
    listener.onEvent(event);
    if (event.type !== "step") return;
    night.steps++;
    night.usage = addUsage(night.usage, event.usage);
    // A server that counts nothing must not escape the limit.
    tokens += event.usage.inputTokens + event.usage.outputTokens || event.context.used;
    if (limits.steps && night.steps >= limits.steps) abort.abort(limitReached(limits.steps, "step"));
    if (limits.tokens && tokens >= limits.tokens) abort.abort(limitReached(limits.tokens, "token"));
  };
  return { signal: abort.signal, say: listener.say, onEvent, stop };
}

function limitReached(count: number, unit: string): Stop {
  return new Stop("limit", `Stopped at the night's limit of ${plural(count, unit)}.`);
}

/** Tries all that every task needs, so that one fault does not block them all. Returns what the setup installed. */
async function prepare(bench: Bench, scheduled: boolean): Promise<string[]> {
  const { setup, plan, worktree, signal, say } = bench;
  const warn = (message: string): void => say(`warning: ${message}`);
  if (rulesFor(setup.config.permissions.allow, { server: "files", tool: "edit", group: "write" }).length === 0) {
    warn('no rule lets the model edit files, so a task that must will be blocked. Add "--allow write".');
  }
  await (scheduled ? awaitModel(bench) : checkModel(setup, bench.onEvent, signal));
  await worktree?.create(warn);
  say(
    worktree
      ? `Working on ${worktree.branch}, in ${worktree.folder}`
      : "This is no git repository, so changes are made in place.",
  );
  const run = async (what: string, line: string, advice: string, mayFail = false): Promise<void> => {
    say(`Trying the ${what}: ${line}`);
    const { passed, output } = await runCommand(line, setup, signal);
    if (!passed && !mayFail)
      throw new Failure(`The ${what} \`${line}\` fails, so no task was taken.${advice}\n${output}`);
  };
  if (plan.setup) await run("setup", plan.setup, "");
  const installed = (await worktree?.noteInstalled()) ?? [];
  const hint =
    worktree && !plan.setup ? ' A worktree has only committed files: prepare it with --setup, such as "npm ci".' : "";
  if (plan.check)
    await run("check", plan.check, `${hint} If a task is to mend it, pass --start-failing.`, plan.startFailing);
  await worktree?.restore();
  return installed;
}

async function takeTasks(ledger: Ledger, bench: Bench, night: Night, installed: string[]): Promise<void> {
  const { board, session, project, worktree } = ledger;
  const most = bench.plan.limits.tasks;
  const note = (report: TaskReport): void => {
    night.tasks.push(report);
    bench.say(reportLine(report));
  };
  while (nextReadyTask(board, project)) {
    bench.signal.throwIfAborted();
    if (most && night.tasks.length >= most) throw limitReached(most, "task");
    const git = worktree && { branch: worktree.branch, base: await worktree.tip(), installed };
    const task = claimTask(board, session, { project });
    if (!task) return;
    const underway = { task: { id: task.id, title: task.title }, git };
    noteUnderway(ledger, underway);
    bench.say(`\n${task.id} ${task.title}`);
    const verdict = await attemptTask(describeTask(board, task.id, session), bench).catch(async (error) => {
      note(await handBack(ledger, underway, messageOf(bench.signal.reason ?? error)));
      throw error;
    });
    note(await settle(ledger, underway, verdict));
  }
}

function reportLine({ id, title, status, text, branch, patch, flags }: TaskReport): string {
  const remarks =
    status === "done"
      ? flags.map((flag) => `Review: ${flag}.`)
      : [oneLine(text, 300), (branch ?? patch) && `Its changes: ${branch ?? patch}`];
  return [`${status}: ${id} ${title}`, ...remarks].filter(Boolean).join("\n  ");
}

function summary({ tasks, branch, usage, status }: Night, { board, project }: Ledger): string[] {
  if (tasks.length === 0) return status === "done" ? ["No task is ready."] : [];
  const count = (wanted: TaskReport["status"]): number => tasks.filter((task) => task.status === wanted).length;
  const left = countTasks(board, { project, statuses: ["todo"] });
  return [
    ...tasks.filter((task) => task.status !== "done" || task.flags.length > 0).map(reportLine),
    `${count("done")} done, ${count("blocked")} blocked, ${left} left to do. Tokens: ${tokensText(usage)}.`,
    branch ? `The commits are on ${branch}. To take them: git merge ${branch}` : "",
  ];
}
