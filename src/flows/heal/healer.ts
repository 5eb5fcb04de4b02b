// `--heal`: the model picks another target for a step whose own is gone. The step itself, with its expectation as the
// flow has it, then proves the choice.
import type { Setup } from "../../config/load.ts";
import type { Hands } from "../../gui/hands.ts";
import { type Remark, remark, withNote } from "../../gui/remark.ts";
import { type Action, hasTarget, type Target, targetOf } from "../../gui/schema.ts";
import { type Caller, type Outcome, succeeded } from "../../gui/types.ts";
import { chosenProvider, resolveEndpoint } from "../../model/endpoint.ts";
import type { Model } from "../../model/types.ts";
import { saveOwnFile } from "../../platform/atomic.ts";
import { Failure } from "../../platform/errors.ts";
import { type Flow, type FlowStep, stepsOf } from "../flow.ts";
import type { Written } from "../format.ts";
import { expanded } from "../step.ts";
import { patchOf, type Repair, textsOf, toPatch, withTarget } from "./patch.ts";
import { askModel, choicesIn } from "./question.ts";

/** The budget: the steps of one run, and the questions about each. */
const MAX_STEPS = 5;
const MAX_QUESTIONS = 3;

export class Healer {
  /** The file of the patch, once a step has been healed. */
  patch: string | undefined;
  readonly #flow: Flow;
  readonly #hands: Hands;
  readonly #setup: Setup;
  readonly #asker: Caller;
  readonly #texts: Map<string, string>;
  readonly #repairs = new Map<FlowStep, Repair>();
  readonly #tried = new Set<FlowStep>();
  #model: Promise<Model> | undefined;

  /** `asker` has only what the rules allow. A yes to the flow's steps does not cover what the model chooses. */
  constructor(flow: Flow, hands: Hands, setup: Setup, asker: Caller) {
    const { config, home } = setup;
    // A model that is not set up must show before the first click, though it is opened only when it is needed.
    if (chosenProvider(config.model) !== "local") resolveEndpoint(config.model, home, process.env);
    this.#flow = flow;
    this.#hands = hands;
    this.#setup = setup;
    this.#asker = asker;
    this.#texts = textsOf(flow);
  }

  /** Does the step's action. A step that was healed keeps its new target for the rest of the run. */
  async perform(step: FlowStep, action: Action, caller: Caller): Promise<Outcome> {
    const known = this.#repairs.get(step);
    if (known) {
      for (const target of known.before) {
        const shown = await this.#hands.perform({ name: "click", args: target }, asHealing(caller));
        if (!succeeded(shown)) return shown;
      }
      return this.#hands.perform(aimedAt(action, known.target), asHealing(caller));
    }
    const outcome = await this.#hands.perform(action, caller);
    if (outcome.code !== "gui.not_found" || this.#tried.has(step)) return outcome;
    const reason = this.#reasonNotToTry(step, action);
    if (reason) return withNote(outcome, reason);
    this.#tried.add(step);
    try {
      const healed = await this.#heal(step, action, asHealing({ ...caller, permit: this.#asker.permit }));
      return healed ?? withNote(outcome, remark("flows.heal_found_nothing"));
    } catch (error) {
      if (!(error instanceof Failure) || caller.signal.aborted) throw error;
      return withNote(outcome, remark("flows.heal_failed", { cause: error }));
    }
  }

  async close(): Promise<void> {
    (await this.#model?.catch(() => undefined))?.close();
  }

  #reasonNotToTry(step: FlowStep, action: Action): Remark | undefined {
    const written = (expanded(step.written) as Written)[action.name] as Written;
    // A target that comes from the row is missing because the row is bad, and no other may be taken for it.
    if (JSON.stringify(targetIn({ ...action, args: written } as Action)).includes("${"))
      return remark("flows.heal_by_value");
    const readsBack = action.name === "type" || action.name === "set";
    if (!readsBack && !action.expect) return remark("flows.heal_needs_expect");
    return this.#tried.size >= MAX_STEPS ? remark("flows.heal_budget", { limit: MAX_STEPS }) : undefined;
  }

  async #heal(step: FlowStep, action: Action, caller: Caller): Promise<Outcome | undefined> {
    const taken = stepsOf(this.#flow).flatMap((other) => {
      const { text, near } =
        this.#repairs.get(other)?.target ?? (other.kind === "action" ? targetIn(other.action) : {});
      return other.line === step.line && other.source.path === step.source.path ? [] : (text ?? near ?? []);
    });
    const before: Target[] = [];
    for (let asked = 0; asked < MAX_QUESTIONS; asked++) {
      const choices = await this.#hands.inspect(undefined, caller, (panes) => choicesIn(panes, action, taken));
      if (choices.length === 0) return undefined;
      const question = { action, missing: targetIn(action), choices };
      const choice = await askModel(await this.#openModel(caller.signal), question, caller.signal);
      if (!choice) return undefined;
      const isTheTarget =
        !choice.onlyShows || (action.name === "click" && choice.target.role === question.missing.role);
      if (isTheTarget) return this.#prove(step, action, { before, target: choice.target }, caller);
      const shown = await this.#hands.perform({ name: "click", args: choice.target }, caller);
      if (!succeeded(shown)) return shown;
      // One tab or menu replaces another, so only the last is needed.
      before.splice(0, 1, choice.target);
    }
    return undefined;
  }

  /** The step is done once. If that does not verify, it may have had an effect, so nothing else is tried. */
  async #prove(step: FlowStep, action: Action, repair: Repair, caller: Caller): Promise<Outcome> {
    const outcome = await this.#hands.perform(aimedAt(action, repair.target), caller);
    if (outcome.status === "refused" || outcome.status === "stopped") return outcome;
    if (outcome.status !== "verified") return withNote({ ...outcome, status: "failed" }, remark("flows.heal_unproven"));
    this.#repairs.set(step, repair);
    try {
      saveOwnFile(patchOf(this.#flow), toPatch(this.#texts, this.#repairs));
      this.patch = patchOf(this.#flow);
      return withNote(outcome, remark("flows.healed"));
    } catch (error) {
      return withNote(outcome, remark("flows.patch_not_saved", { cause: error as Error }));
    }
  }

  #openModel(signal: AbortSignal): Promise<Model> {
    this.#model ??= import("../../model/index.ts").then(({ openModel }) => openModel(this.#setup, () => {}, signal));
    return this.#model;
  }
}

function targetIn({ name, args }: Action): Target {
  const target = name === "type" ? (args.into ?? {}) : targetOf(args as Target);
  return hasTarget(target) ? target : {};
}

function aimedAt(action: Action, target: Target): Action {
  return { ...action, args: withTarget(action.name, action.args, target) } as Action;
}

function asHealing(caller: Caller): Caller {
  const origin = caller.origin && { ...caller.origin, part: "heal" };
  return { ...caller, origin };
}
