// One task in one conversation, up to a verdict. It changes neither the board nor the branch.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openAgent } from "../../agent/agent.ts";
import type { Agent } from "../../agent/api.ts";
import type { RunResult } from "../../agent/events.ts";
import { runCommand } from "../../agent/user-command.ts";
import { undoLastTurn } from "../../checkpoints/revert.ts";
import type { Setup } from "../../config/load.ts";
import { ModelFailure } from "../../model/failure.ts";
import { checkModel } from "../../model/index.ts";
import type { Usage } from "../../model/types.ts";
import { messageOf } from "../../platform/errors.ts";
import { ensureFolder, projectFolder } from "../../platform/home.ts";
import { writeAtomic } from "../../platform/stored.ts";
import { oneLine, plural } from "../../platform/text.ts";
import type { Listener } from "../execute.ts";
import type { WorkPlan } from "../spec.ts";
import { taskSetup } from "./rights.ts";
import type { Worktree } from "./worktree.ts";

const RETRIES = 2;
const FIRST_PAUSE_SECONDS = 2;
const LONGEST_PAUSE_SECONDS = 300;
/** A model that answers a test but keeps failing on this conversation has a fault with the task, not an outage. */
const MAX_RESUMPTIONS = 5;

export interface Bench extends Listener {
  /** Its project is the folder to work in. */
  setup: Setup;
  plan: WorkPlan;
  worktree?: Worktree;
  /** Ends the night, by aborting `signal`. */
  stop(reason: string): void;
}

export interface Verdict {
  done: boolean;
  /** The model's summary, or why the task is blocked. */
  text: string;
  checkOutput?: string;
  /** Whether the file tools changed anything. It is all there is to go by outside a repository. */
  wrote?: boolean;
  /** Outside a repository, the file that has a blocked task's changes. */
  patch?: string;
  session: string;
  usage: Usage;
}

/** Rejects where the night must end, which is no fault of the task. */
export async function attemptTask(description: string, bench: Bench): Promise<Verdict> {
  const setup = taskSetup(bench.setup, bench.plan.check, bench.worktree);
  const needs = new Set<string>();
  const agent = await openAgent({
    setup,
    attended: false,
    onEvent(event) {
      if (event.type === "tool_end") for (const rule of event.details?.needs ?? []) needs.add(rule);
      bench.onEvent(event);
    },
  });
  const interrupt = (): void => void agent.interrupt();
  bench.signal.addEventListener("abort", interrupt);
  try {
    const verdict = await converse(agent, firstPrompt(description, setup, bench), needs, bench);
    const changes = bench.worktree ? undefined : await agent.diff();
    const patch = changes && !verdict.done ? takeBack(changes, setup, agent.session) : undefined;
    return {
      ...verdict,
      wrote: changes === undefined ? undefined : changes !== "",
      patch,
      session: agent.session,
      usage: agent.status().usage,
    };
  } finally {
    bench.signal.removeEventListener("abort", interrupt);
    await agent.close();
  }
}

/** Returns once the model answers. It waits out an outage, and throws for a fault that only the user can mend. */
export async function awaitModel({ setup, signal, say, onEvent }: Bench): Promise<void> {
  for (let seconds = FIRST_PAUSE_SECONDS; ; seconds = Math.min(seconds * 2, LONGEST_PAUSE_SECONDS)) {
    try {
      await checkModel(setup, onEvent, signal);
      return;
    } catch (error) {
      if (!(error instanceof ModelFailure && error.kind === "transient")) throw error;
      say(`Paused for ${seconds} s: ${messageOf(error)}`);
      await sleep(seconds * 1000, undefined, { signal });
    }
  }
}

/** Left in place, a blocked task's edits would fail the check of every task after it. */
function takeBack(changes: string, setup: Setup, session: string): string {
  const patch = join(ensureFolder(join(projectFolder(setup.home, setup.project), "blocked")), `${session}.patch`);
  writeAtomic(patch, changes);
  while (undoLastTurn(setup, session).found);
  return patch;
}

function firstPrompt(description: string, { config }: Setup, { plan, worktree }: Bench): string {
  const rules = [
    "Do this task and no other. Nobody is there to answer questions.",
    `Beyond reading you may use only: ${config.permissions.allow.join(", ") || "nothing"}. Anything else blocks the task.`,
    plan.check && `It is done only if \`${plan.check}\` passes afterwards. Do not weaken the tests.`,
    worktree && "Do not commit: that is done for you.",
    'End with a short summary of what you changed or, if it cannot be done, with "BLOCKED:" and the reason.',
  ];
  return `${description}\n\n${rules.filter(Boolean).join("\n")}`;
}

async function converse(
  agent: Agent,
  first: string,
  needs: Set<string>,
  bench: Bench,
): Promise<Pick<Verdict, "done" | "text" | "checkOutput">> {
  const { check, retries = RETRIES } = bench.plan;
  for (let tries = 1, prompt = first; ; tries++) {
    const { status, text } = await turn(agent, prompt, bench);
    if (needs.size > 0) {
      return {
        done: false,
        text: `It needs permission: ${[...needs].map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ")}`,
      };
    }
    const gaveUp = /^[\s*#]*BLOCKED\**[:：][\s*]*(.*)/ms.exec(text);
    if (status !== "done" || gaveUp) return { done: false, text: gaveUp?.[1] || text };
    await bench.worktree?.snapshot();
    if (!check) return { done: true, text };
    bench.say(`Checking: ${check}`);
    const { passed, output } = await runCommand(check, bench.setup, bench.signal);
    await bench.worktree?.restore();
    if (passed) return { done: true, text, checkOutput: output };
    bench.say(`The check failed: ${oneLine(output.slice(-200), 200)}`);
    if (tries > retries) {
      return {
        done: false,
        text: `The check \`${check}\` still failed after ${plural(tries, "attempt")}.`,
        checkOutput: output,
      };
    }
    prompt = `The check \`${check}\` failed. Mend the cause.\n\n${output}`;
  }
}

async function turn(agent: Agent, prompt: string, bench: Bench): Promise<RunResult> {
  for (let resumed = 0; ; resumed++) {
    bench.signal.throwIfAborted();
    const result = await agent.prompt({ text: resumed ? "The connection was lost. Go on with the task." : prompt });
    if (result.status === "stopped") bench.stop(result.text);
    bench.signal.throwIfAborted();
    if (result.cause) await awaitModel(bench);
    if (result.cause !== "outage" || resumed >= MAX_RESUMPTIONS) return result;
  }
}
