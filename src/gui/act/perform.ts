import { describeCondition } from "../describe.ts";
import { type Remark, remark } from "../remark.ts";
import type { Action, Condition } from "../schema.ts";
import { brief, overlap } from "../see/elements.ts";
import { looksSame } from "../see/view.ts";
import { type Outcome, succeeded } from "../types.ts";
import { fileIn, judge } from "./conditions.ts";
import { durableCondition } from "./durable.ts";
import type { Effect } from "./effect.ts";
import { key } from "./keyboard.ts";
import { focus, launch } from "./launch.ts";
import { noveltyOf } from "./novelty.ts";
import { click, pointer } from "./pointer.ts";
import { read } from "./read.ts";
import { set } from "./set.ts";
import type { Step } from "./step.ts";
import { queryOf } from "./target.ts";
import { type } from "./type.ts";
import { waitFor } from "./waiting.ts";

/** How an action ended. `report` becomes the outcome's message. */
export interface ActionResult
  extends Pick<Outcome, "status" | "value" | "durable" | "timedOut" | "deferred" | "needs"> {
  report: Error;
}

/** Find, check, act, verify. The finding and the checks are in `Step`, which is the only way to the desktop. */
export async function performAction(step: Step, action: Action): Promise<ActionResult> {
  const { expected } = step.run;
  let result: ActionResult | undefined;
  try {
    result = await (action.name === "wait" ? wait(step, action.args) : actAndVerify(step, action));
    return result;
  } finally {
    // A wait gives the action before it time to open its windows. What comes after that, or after a failure, is a surprise.
    if (action.name === "wait" && expected.mayOpen && result) expected.add(step.latest.map(({ window }) => window));
    if (action.name === "wait" || !result || !succeeded(result)) expected.mayOpen = false;
  }
}

async function actAndVerify(step: Step, action: Exclude<Action, { name: "wait" }>): Promise<ActionResult> {
  const { expect } = action;
  if (expect) await checkCondition(step, expect);
  for (;;) {
    const wantedNovelty = expect && (await noveltyOf(step, expect));
    const failureNovelty = expect?.fail_on && (await noveltyOf(step, expect.fail_on));
    const effect = await act(step, action);
    const args = effect.durable ?? action.args;
    const durable = { name: action.name, args, ...(expect && { expect: durableCondition(step, expect) }) } as Action;
    const { done, value } = effect;
    const result = (status: Outcome["status"], report: Remark): ActionResult => ({ status, report, value, durable });
    if (!expect) {
      if (!effect.proven || isOpenEnded(action)) await step.settle();
      noteWindows(step, action);
      return result(effect.proven ? "verified" : "unverified", done);
    }
    let reacted = !effect.unnoticed;
    const { verdict, tripped, isStale } = await waitFor(step, expect, effect.before, {
      novelty: {
        wanted: (await provesItself(step, effect, expect)) ? undefined : wantedNovelty,
        failure: failureNovelty,
      },
      watch(panes) {
        reacted ||= !looksSame(effect.unnoticed ?? [], panes);
      },
    });
    const wanted = describeCondition(expect);
    if (tripped) {
      const came = describeCondition(expect.fail_on as Condition);
      return result("failed", remark("gui.done_but_failed_on", { done, came, wanted }));
    }
    if (verdict.holds && !isStale) {
      noteWindows(step, action);
      const report = remark("gui.done_and_seen", { done, wanted, isDoubtful: verdict.isDoubtful });
      return result(verdict.isDoubtful ? "unverified" : "verified", report);
    }
    // Under an old message, a click that worked looks the same as one that was lost.
    if (reacted || isStale || step.retries >= step.config.retries || !(await step.answersPromptly())) {
      const [surprise] = step.surprises();
      const instead = surprise && remark("gui.window_came", { title: brief(surprise.title) });
      if (isStale) return result("failed", remark("gui.done_but_held_before", { done, wanted, instead }));
      const seen = await verdict.seen();
      const tries = step.retries + 1;
      return result("failed", remark("gui.done_but_not_seen", { done, wanted, seen, instead, reacted, tries }));
    }
    await step.startOver();
  }
}

/** An action that read its own result back, or changed nothing, need not change a condition about that same thing. */
async function provesItself(step: Step, { proven, before }: Effect, expect: Condition): Promise<boolean> {
  if (!proven || !step.input.sent) return proven === true;
  const { match } = step;
  const { matches = [] } = fileIn(expect) ? {} : await judge(step, expect, { panes: before, before, quick: true });
  return match !== undefined && matches.some(({ element }) => overlap(element.box, match.box));
}

/** Whether an action may have any effect at all, and not just the one that it reads back. */
function isOpenEnded({ name, args }: Action): boolean {
  return name === "type" ? /\n/.test(args.text ?? "") : name !== "set" && name !== "read";
}

/** Whether the windows that follow an action are taken as its own. A caller that says what it expects rules them out. */
function mayOpenWindows(action: Action): boolean {
  const { name, expect } = action;
  if (name === "launch") return true;
  if (name === "focus" || !isOpenEnded(action)) return false;
  return !expect || Boolean(expect.change ?? expect.gone ?? expect.file);
}

function noteWindows(step: Step, action: Action): void {
  if (action.name === "read") return;
  const { expected } = step.run;
  expected.mayOpen = mayOpenWindows(action);
  if (expected.mayOpen) expected.add(step.windows());
}

function act(step: Step, action: Exclude<Action, { name: "wait" }>): Promise<Effect> {
  switch (action.name) {
    case "launch":
      return launch(step, action.args);
    case "focus":
      return focus(step, action.args);
    case "click":
      return click(step, action.args, action.expect !== undefined && step.config.retries > 0);
    case "type":
      return type(step, action.args);
    case "key":
      return key(step, action.args);
    case "set":
      return set(step, action.args);
    case "pointer":
      return pointer(step, action.args);
    case "read":
      return read(step, action.args);
  }
}

async function wait(step: Step, condition: Condition): Promise<ActionResult> {
  await checkCondition(step, condition);
  // With no window chosen, everything would seem to be gone.
  const needsWindow = fileIn(condition) === undefined && (!step.run.scope.isChosen || step.windows().length > 0);
  const before = await (needsWindow ? step.lookInFront() : step.look());
  await step.begin(before);
  const { verdict, tripped } = await waitFor(step, condition, before, { first: before });
  const wanted = describeCondition(condition);
  if (tripped)
    return {
      status: "failed",
      report: remark("gui.failed_on", { came: describeCondition(condition.fail_on as Condition), wanted }),
    };
  if (!verdict.holds)
    return { status: "failed", report: remark("gui.not_seen", { wanted, seen: await verdict.seen() }), timedOut: true };
  return {
    status: verdict.isDoubtful ? "unverified" : "verified",
    report: remark("gui.seen", { wanted, isDoubtful: verdict.isDoubtful }),
    durable: { name: "wait", args: durableCondition(step, condition) },
  };
}

/** A condition that names an unknown ref or template must fail before the action, and not after it. */
async function checkCondition(step: Step, condition: Condition): Promise<void> {
  await queryOf(step, condition);
  for (const part of [condition.gone, condition.fail_on]) if (part) await checkCondition(step, part);
}
