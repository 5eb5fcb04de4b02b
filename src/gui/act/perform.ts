import { Failure } from "../../platform/errors.ts";
import { shift } from "../../vision/pixels.ts";
import { describeCondition } from "../describe.ts";
import { type Remark, remark } from "../remark.ts";
import type { Action, Condition, Target } from "../schema.ts";
import { brief, nameOf } from "../see/elements.ts";
import type { Found } from "../see/locate.ts";
import { looksSame, type Pane } from "../see/view.ts";
import type { Outcome } from "../types.ts";
import { contentOf, fileIn, judge, waitFor } from "./conditions.ts";
import type { Effect } from "./effect.ts";
import { key, type } from "./keyboard.ts";
import { focus, launch } from "./launch.ts";
import { click, pointer } from "./pointer.ts";
import { set } from "./set.ts";
import type { Step } from "./step.ts";
import { aim, durableCondition, durableTarget, queryOf } from "./target.ts";

/** How an action ended. `report` becomes the outcome's message. */
export interface ActionResult
  extends Pick<Outcome, "status" | "value" | "durable" | "timedOut" | "deferred" | "needs"> {
  report: Error;
}

/** Find, check, act, verify. The finding and the checks are in `Step`, which is the only way to the desktop. */
export async function performAction(step: Step, action: Action): Promise<ActionResult> {
  if (action.name === "wait") return wait(step, action.args);
  const { expect } = action;
  if (expect) await checkCondition(step, expect);
  for (;;) {
    // A file's earlier state cannot be read from the capture later, so it is checked before the action.
    const fileHeld = expect && (await noteFile(step, expect));
    const effect = await act(step, action);
    const args = effect.durable ?? action.args;
    const durable = { name: action.name, args, ...(expect && { expect: durableCondition(step, expect) }) } as Action;
    const { done, value } = effect;
    const result = (status: Outcome["status"], report: Remark): ActionResult => ({ status, report, value, durable });
    if (!expect) {
      await step.settle();
      return result(effect.proven ? "verified" : "unverified", done);
    }
    let reacted = !effect.unnoticed;
    const { verdict, tripped } = await waitFor(step, expect, effect.before, {
      watch(panes) {
        reacted ||= !looksSame(effect.unnoticed ?? [], panes);
      },
    });
    const wanted = describeCondition(expect);
    if (tripped) {
      const came = describeCondition(expect.fail_on as Condition);
      return result("failed", remark("gui.done_but_failed_on", { done, came, wanted }));
    }
    if (verdict.holds) {
      const held = fileHeld ? fileHeld() : await heldBefore(step, expect, effect.before, verdict.found);
      if (!held || effect.proven) return result("verified", remark("gui.done_and_seen", { done, wanted }));
      await step.settle();
      return result("unverified", remark("gui.done_but_held_before", { done, wanted }));
    }
    if (reacted || step.retries >= step.config.retries || !(await step.answersPromptly())) {
      const seen = await verdict.seen();
      return result(
        "failed",
        remark("gui.done_but_not_seen", { done, wanted, seen, reacted, tries: step.retries + 1 }),
      );
    }
    await step.startOver();
  }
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

async function read(step: Step, target: Target): Promise<Effect> {
  const found = await aim(step, target, {});
  await step.begin(found.panes, found);
  if (found.element.secret) throw new Failure("gui.secret_unreadable", { element: nameOf(found.element) });
  const value = contentOf(found.element);
  const durable = await durableTarget(step, target, found);
  return { done: remark("gui.read", { value: brief(value) }), value, before: found.panes, proven: true, durable };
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
    status: "verified",
    report: remark("gui.seen", { wanted }),
    durable: { name: "wait", args: durableCondition(step, condition) },
  };
}

/** A condition that names an unknown ref or template must fail before the action, and not after it. */
async function checkCondition(step: Step, condition: Condition): Promise<void> {
  await queryOf(step, condition);
  for (const part of [condition.gone, condition.fail_on]) if (part) await checkCondition(step, part);
}

/** Returns a test of whether a file's condition held before, and the file has not been written since. */
async function noteFile(step: Step, condition: Condition): Promise<(() => boolean) | undefined> {
  const file = fileIn(condition);
  if (file === undefined) return undefined;
  const { holds, unknown = false } = await judge(step, condition, { panes: [], before: [] });
  const watched = await step.watch(file);
  const written = () => watched.look({ read: false }).stamp;
  const before = written();
  // If the file could not be read before and is unchanged, its content was then what it is now.
  return () => (holds || (unknown && before !== undefined)) && written() === before;
}

async function heldBefore(step: Step, condition: Condition, before: Pane[], found?: Found): Promise<boolean> {
  if (condition.change) return false;
  const quick = found?.element.method === "accessibility";
  if ((await judge(step, condition, { panes: before, before, quick })).holds) return true;
  const old = found && before.find(({ window }) => window.id === found.pane.window.id);
  if (!found || !old || quick || !old.isCovered(shift(found.pane.local(found.element.box), old.box))) return false;
  // A closing dialog uncovers what was behind it all along, so the last capture without the dialog decides.
  const clear = step.run.uncoveredPanes.get(old.window.id);
  return !clear || (await judge(step, condition, { panes: [clear.seenBy(step.viewContext)], before })).holds;
}
