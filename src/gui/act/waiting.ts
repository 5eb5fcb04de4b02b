import { describeCondition } from "../describe.ts";
import type { Condition } from "../schema.ts";
import { isTitled } from "../see/locate.ts";
import type { Pane } from "../see/view.ts";
import { type Judgement, judge, type Scene } from "./conditions.ts";
import type { Novelty } from "./novelty.ts";
import type { Step } from "./step.ts";

/** For this long a wait asks only the accessibility tree, which spares most waits the cost of OCR. */
const TREE_ONLY_MS = 700;

export interface Waited {
  verdict: Judgement;
  /** `fail_on` holds. */
  tripped: boolean;
  /** The condition holds, but only as it did before the action. */
  isStale?: boolean;
}

export interface WaitOptions {
  /** A look that was just taken, which serves as the first. */
  first?: Pane[];
  /** After an action: what tells whether the condition, and its `fail_on`, are that action's doing. */
  novelty?: { wanted?: Novelty; failure?: Novelty };
  /** Sees each look. */
  watch?(panes: Pane[]): void;
}

/** Looks until the condition holds, `fail_on` does, or time is up. */
export async function waitFor(
  step: Step,
  condition: Condition,
  before: Pane[],
  { first, watch, novelty }: WaitOptions = {},
): Promise<Waited> {
  const started = performance.now();
  let limit = (condition.timeout ?? step.config.timeout) * 1000;
  for (let taken = first; ; taken = undefined) {
    const age = performance.now() - started;
    const scene = { panes: taken ?? (await step.look()), before, quick: age < Math.min(TREE_ONLY_MS, limit) };
    watch?.(scene.panes);
    const verdict = await judge(step, condition, scene);
    const isNew = (await novelty?.wanted?.isNew(verdict, scene)) ?? verdict.holds;
    const failure = condition.fail_on && (await judge(step, condition.fail_on, scene));
    const tripped = failure?.holds === true;
    // An error that is left from before does not end the wait, but while it shows nothing is a success.
    const isNewFailure = failure && ((await novelty?.failure?.isNew(failure, scene)) ?? tripped);
    if (isNewFailure || isNew || age >= limit) {
      if (verdict.holds) expectWindows(step, condition, verdict, scene);
      if (failure?.holds) expectWindows(step, condition.fail_on as Condition, failure, scene);
      return { verdict, tripped, isStale: verdict.holds && !isNew };
    }
    const interrupted = performance.now();
    if (await step.interrupt(scene.panes)) limit += performance.now() - interrupted;
    else await step.pause(describeCondition(condition), Math.min(300, 20 + age / 8));
  }
}

/** A window that a condition names, or finds something in, is no surprise from then on. */
export function expectWindows(
  step: Step,
  { window: title }: Condition,
  { matches = [] }: Judgement,
  { panes }: Scene,
): void {
  const named = title === undefined ? [] : panes.filter(({ window }) => isTitled(window.title, title));
  step.run.expected.add([...named, ...matches.map(({ pane }) => pane)].map(({ window }) => window));
}
