// One task in one conversation, up to a verdict. It changes neither the board nor the branch.

import { setTimeout as sleep } from "node:timers/promises";
import { openAgent } from "../../agent/agent.ts";
import type { Agent } from "../../agent/api.ts";
import type { RunResult } from "../../agent/events.ts";
import { runCommand } from "../../agent/user-command.ts";
import type { Setup } from "../../config/load.ts";
import type { Doing } from "../../kanban/workers.ts";
import { sentence } from "../../messages/index.ts";
import { ModelFailure } from "../../model/failure.ts";
import { checkModel } from "../../model/index.ts";
import type { Usage } from "../../model/types.ts";
import { oneLine } from "../../platform/text.ts";
import { Refusals } from "../refusals.ts";
import type { WorkPlan } from "../spec.ts";
import type { NightListener } from "./limits.ts";
import { needsPermission, taskSetup } from "./rights.ts";
import { type TakenBack, takeBack } from "./take-back.ts";
import type { Worktree } from "./worktree.ts";

const RETRIES = 2;
const FIRST_PAUSE_SECONDS = 2;
const LONGEST_PAUSE_SECONDS = 300;
/** If the model answers a test request but this conversation fails so often, the task is at fault, not an outage. */
const MAX_RESUMPTIONS = 5;

/** What every task of a night works with. */
export interface WorkContext extends NightListener {
  /** Its project is the folder to work in. */
  setup: Setup;
  plan: WorkPlan;
  worktree?: Worktree;
  /** Tells the board's page. */
  show(doing: Doing): void;
}

/** What a task's conversation came to. */
export type Ending = Pick<Verdict, "done" | "text" | "checkOutput" | "joinFlags">;

/** What a task does differently where others are worked on at the same time. */
export interface Teamwork {
  /** Runs the setup again if other tasks' commits have come in since it last ran, and says whether it did. */
  refreshSetup(): Promise<boolean>;
  /** Brings the others' commits into a finished task's worktree. `talk` goes on with its conversation. */
  join(ending: Ending, talk: { ask(prompt: string): Promise<Ending>; check(): Promise<Ending> }): Promise<Ending>;
}

/** The fields of `TakenBack` are there for a blocked task outside a repository. */
export interface Verdict extends Partial<TakenBack> {
  done: boolean;
  /** The model's summary, or why the task is blocked. */
  text: string;
  checkOutput?: string;
  /** Whether the file tools changed anything. It is all there is to go by outside a repository. */
  wrote?: boolean;
  /** The rules that would have allowed the calls that were refused. */
  needs?: string[];
  /** Whether one of those calls was to change a file. */
  editRefused?: boolean;
  /** What a reviewer should know of how it was joined with other tasks. */
  joinFlags?: string[];
  /** Its changes, outside a repository. */
  diff?: string;
  check?: string;
  session: string;
  usage: Usage;
  /** These two are missing from the note that an earlier version left of a task. */
  steps?: number;
  seconds?: number;
}

/** Rejects only when the whole run must end, as at a limit or on Ctrl+C. A task that fails gets a verdict. */
export async function attemptTask(description: string, context: WorkContext, team?: Teamwork): Promise<Verdict> {
  const started = performance.now();
  let steps = 0;
  const setup = taskSetup(context.setup, context.plan.check, context.worktree);
  const refusals = new Refusals();
  const agent = await openAgent({
    setup,
    attended: false,
    onEvent(event) {
      refusals.note(event);
      if (event.type === "step") steps++;
      context.onEvent(event);
    },
  });
  const interrupt = (): void => void agent.interrupt();
  context.signal.addEventListener("abort", interrupt);
  try {
    // After a refusal, only a check that passed shows that the task could do without the call.
    const judged = (ending: Ending): Ending =>
      refusals.needs.length > 0 && !(ending.done && context.plan.check)
        ? { ...ending, done: false, text: needsPermission(refusals.needs) }
        : ending;
    let verdict = judged(await converse(agent, firstPrompt(description, setup, context), context, team));
    if (verdict.done && team) {
      verdict = await team.join(verdict, {
        ask: async (prompt) => judged(await answer(agent, prompt, context)),
        check: () => checkWork(context, team),
      });
    }
    const { needs, editRefused } = refusals;
    const changes = context.worktree ? undefined : await agent.diff();
    return {
      ...verdict,
      ...(changes && !verdict.done && takeBack(changes, setup, agent.session)),
      wrote: changes === undefined ? undefined : changes !== "",
      needs,
      editRefused,
      diff: changes,
      check: context.plan.check,
      session: agent.session,
      usage: agent.status().usage,
      steps,
      seconds: Math.round((performance.now() - started) / 1000),
    };
  } finally {
    context.signal.removeEventListener("abort", interrupt);
    await agent.close();
  }
}

/** Returns once the model answers. It waits out an outage, and throws for a fault that only the user can mend. */
export async function awaitModel({ setup, signal, say, onEvent }: WorkContext): Promise<void> {
  for (let seconds = FIRST_PAUSE_SECONDS; ; seconds = Math.min(seconds * 2, LONGEST_PAUSE_SECONDS)) {
    try {
      await checkModel(setup, onEvent, signal);
      return;
    } catch (error) {
      if (!(error instanceof ModelFailure && error.kind === "transient")) throw error;
      say(sentence("work.paused", { seconds, cause: error }));
      await sleep(seconds * 1000, undefined, { signal });
    }
  }
}

function firstPrompt(description: string, { config }: Setup, { plan, worktree }: WorkContext): string {
  const otherwise = plan.check ? "Anything else is refused, so do without it." : "Anything else blocks the task.";
  const rules = [
    "Do this task and no other. Nobody is there to answer questions.",
    `Beyond reading you may use only: ${config.permissions.allow.join(", ") || "nothing"}. ${otherwise}`,
    plan.check && `It is done only if \`${plan.check}\` passes afterwards. Do not weaken the tests.`,
    worktree && "Do not commit: that is done for you.",
    'End with a short summary of what you changed or, if it cannot be done, with "BLOCKED:" and the reason.',
  ];
  return `${description}\n\n${rules.filter(Boolean).join("\n")}`;
}

async function converse(agent: Agent, first: string, context: WorkContext, team?: Teamwork): Promise<Ending> {
  const { check = "", retries = RETRIES } = context.plan;
  for (let tries = 1, prompt = first; ; tries++) {
    context.show("working");
    const answered = await answer(agent, prompt, context);
    if (!answered.done) return answered;
    const { done, checkOutput } = await checkWork(context, team);
    if (done) return { ...answered, checkOutput };
    if (tries > retries) {
      return { done, text: sentence("work.check_kept_failing", { command: check, tries }), checkOutput };
    }
    prompt = `The check \`${check}\` failed. Mend the cause.\n\n${checkOutput}`;
  }
}

/** One turn. If the model says that it is done, the worktree's snapshot is taken. */
async function answer(agent: Agent, prompt: string, context: WorkContext): Promise<Ending> {
  const { status, text } = await turn(agent, prompt, context);
  const gaveUp = /^[\s*#]*BLOCKED\**[:：][\s*]*(.*)/ms.exec(text);
  if (status !== "done" || gaveUp) return { done: false, text: gaveUp?.[1] || text };
  await context.worktree?.snapshot();
  return { done: true, text };
}

/** Runs the check, if there is one, on the last snapshot. */
async function checkWork(context: WorkContext, team?: Teamwork): Promise<Ending> {
  const { check } = context.plan;
  if (!check) return { done: true, text: "" };
  context.show("checking");
  context.say(sentence("work.checking", { command: check }));
  const { passed, output } = await runCommand(check, context.setup, context.signal);
  await context.worktree?.restore();
  if (passed) return { done: true, text: "", checkOutput: output };
  context.say(sentence("work.check_said", { output: oneLine(output.slice(-200), 200) }));
  // Another task may have added a dependency, which is installed only in that task's worktree.
  if (await team?.refreshSetup()) return checkWork(context);
  return { done: false, text: sentence("work.check_failed", { command: check }), checkOutput: output };
}

async function turn(agent: Agent, prompt: string, context: WorkContext): Promise<RunResult> {
  for (let resumed = 0; ; resumed++) {
    context.signal.throwIfAborted();
    const result = await agent.prompt({ text: resumed ? "The connection was lost. Go on with the task." : prompt });
    if (result.status === "stopped") context.stop(result.text);
    context.signal.throwIfAborted();
    if (result.cause) await awaitModel(context);
    if (result.cause !== "outage" || resumed >= MAX_RESUMPTIONS) return result;
  }
}
