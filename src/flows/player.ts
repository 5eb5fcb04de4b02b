// Plays lists of steps, with their branches, loops, retries and calls.

import { setTimeout as sleep } from "node:timers/promises";
import type { FlowNote } from "../gui/audit/flow-log.ts";
import type { FlowOrigin } from "../gui/audit/record.ts";
import type { Action, Condition } from "../gui/schema.ts";
import { type Caller, type Outcome, succeeded } from "../gui/types.ts";
import type { WindowName } from "../messages/en/gui/phrases.ts";
import { sentence } from "../messages/index.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { Refused } from "../policy/authorize.ts";
import { describeStep, type Flow, type FlowStep, readsOf } from "./flow.ts";
import { mapText, type Written } from "./format.ts";
import { bindParameters, fill, type Values, withPlaceholders } from "./params.ts";
import { isFailure, type Replay, type StepReport, skipped } from "./report.ts";
import type { Compiled } from "./step.ts";

/** On a busy PC a dialog still shows for a moment after it was answered. Its handler does not run again so soon. */
const CLOSING_MS = 2000;
/** One look can take longer than that, and show what was there when it began. */
const CLOSING_LOOKS = 2;
/** How often handlers may run during one action. More means that they do not get rid of what they are for. */
const MAX_HANDLINGS = 10;
const MAX_RESTARTS = 2;
/** With these an action may have sent its input, and its effect could not be seen. */
const DESKTOP_LOST: Outcome["code"][] = ["gui.unavailable", "gui.capture_black", "desktop.disconnected"];

export type Perform = (action: Action, caller: Caller) => Promise<Outcome>;

export interface PlayerOptions {
  perform: Perform;
  caller: Caller;
  onStep?(report: StepReport): void;
  /** Hears of the steps that came to no action, for the trace. */
  note?(note: FlowNote): void;
  /** Does a step's action in place of `perform`, and may find another target for it. */
  heal?(step: FlowStep, action: Action, caller: Caller): Promise<Outcome>;
}

/** Where in a flow some steps stand. */
export interface Place extends Pick<FlowOrigin, "part"> {
  /** The values of the names that they may use. A `read` adds to these. */
  known: Values;
  /** The flows that have been called to get here, with their values. Their handlers count too. */
  callees?: { flow: Flow; known: Values }[];
  /** The steps that pass are added to this. */
  passed?: Written[];
}

/** One pass through a flow, or one row of it. It gathers the reports of all that it is given to play. */
export class Player {
  readonly reports = new Map<FlowStep, StepReport>();
  readonly failures: StepReport[] = [];
  /** The desktop could not be used: at the first action, so that nothing was done, or at a later one. */
  unavailable: "at once" | "later" | undefined;
  readonly #flow: Flow;
  readonly #options: PlayerOptions;
  readonly #row: number | undefined;
  #actions = 0;
  #handlings = 0;
  #isHandler = false;

  constructor(flow: Flow, options: PlayerOptions, row?: number) {
    this.#flow = flow;
    this.#options = options;
    this.#row = row;
  }

  get status(): Replay["status"] {
    if (this.failures.some(({ status }) => status === "stopped")) return "stopped";
    return this.failures.length > 0 ? "failed" : "done";
  }

  get message(): string {
    return this.failures
      .map(({ calledFile = this.#flow.file, line, summary, message }) =>
        sentence("flows.step_failed", { where: `${calledFile}:${line}`, notation: summary, cause: message }),
      )
      .join("\n");
  }

  /** After a refusal or a stop the person wants no more input, and a locked desktop takes none. */
  get mayGoOn(): boolean {
    return !this.unavailable && this.failures.every(({ status }) => status === "failed");
  }

  /** Whether all of them passed. It stops at the first that does not. */
  async play(steps: FlowStep[], place: Place): Promise<boolean> {
    for (const [at, step] of steps.entries()) {
      const partly: Written[] = [];
      if (await this.#withRetries(step, { ...place, passed: partly })) {
        place.passed?.push(step.written);
        continue;
      }
      place.passed?.push(...partly);
      this.skip(steps.slice(at + 1), place);
      return false;
    }
    return true;
  }

  skip(steps: FlowStep[], place: Place): void {
    for (const step of steps) {
      const origin = this.#originOf(step, place);
      this.#options.note?.({
        kind: "step",
        origin,
        summary: describeWith(step, place.known),
        status: "skipped",
        message: "",
      });
    }
  }

  async #withRetries(step: FlowStep, place: Place): Promise<boolean> {
    const compiled = this.#resolve(step, place);
    if (!compiled) return false;
    const earlierFailures = this.failures.length;
    let retries = compiled.retry ?? 0;
    // A step that a dialog cut short is begun again: the dialog may have taken its click, or still be there.
    let restarts = this.#handling(place) && isRepeatable(compiled) ? MAX_RESTARTS : 0;
    for (;;) {
      const earlierHandlings = this.#handlings;
      if (await this.#take(step, compiled, place)) return true;
      if (!this.mayGoOn) return false;
      const failure = this.failures.at(-1) ?? {};
      const wasCutShort = isCollision(failure) || (this.#handlings > earlierHandlings && !isHandlerFailure(failure));
      if (restarts > 0 && wasCutShort) restarts--;
      else if (retries-- === 0) return false;
      this.failures.length = earlierFailures;
      place.passed?.splice(0);
    }
  }

  #resolve(step: FlowStep, place: Place): Compiled | undefined {
    try {
      return step.resolve(place.known);
    } catch (error) {
      this.#failWithoutAction(step, place, error);
      return undefined;
    }
  }

  async #take(step: FlowStep, compiled: Compiled, place: Place): Promise<boolean> {
    if (compiled.kind === "call") return this.#call(step, compiled, place);
    if (compiled.kind === "repeat") return this.#repeat(step, compiled, place);
    const report = await this.#act(step, compiled, place);
    if (isFailure(report)) return false;
    if (compiled.kind === "action") return true;
    if (report.status === "absent") {
      this.skip(step.branch ?? [], place);
      return this.play(step.otherwise ?? [], place);
    }
    place.passed?.push({ wait: step.written.if });
    const isDone = await this.play(step.branch ?? [], place);
    this.skip(step.otherwise ?? [], place);
    return isDone;
  }

  async #repeat(step: FlowStep, compiled: Compiled & { kind: "repeat" }, place: Place): Promise<boolean> {
    for (let round = 0; ; round++) {
      const report = await this.#act(step, compiled, place);
      if (report.status !== "absent") return !isFailure(report);
      if (round === compiled.max) {
        this.#failWithoutAction(
          step,
          place,
          new Failure("flows.repeated_in_vain", { max: round, seen: report.message }),
        );
        return false;
      }
      if (!(await this.play(step.branch ?? [], place))) return false;
    }
  }

  async #call(step: FlowStep, compiled: Compiled, place: Place): Promise<boolean> {
    const callee = step.callee as Flow;
    const known = calleeValues(step, compiled);
    const callees = [{ flow: callee, known }, ...(place.callees ?? [])];
    const inner = { ...place, known, callees, passed: [] };
    const earlierFailures = this.failures.length;
    const isDone = await this.play(callee.steps, inner);
    if (isDone || (this.mayGoOn && inner.passed.length > 0)) {
      if (!isDone) await this.play(callee.recover, { known, callees, part: "recover" });
      if (this.mayGoOn) await this.play(callee.cleanup, { known, callees, part: "finally" });
    }
    // The caller does not know the called flow's parameters, so the steps that passed get their values.
    const filled = (text: string) =>
      withPlaceholders(
        fill(text, (name) => inner.known.get(name) ?? ""),
        place.known,
      );
    place.passed?.push(...(mapText(inner.passed, filled) as Written[]));
    for (const name of readsOf(callee.steps)) {
      if (inner.known.has(name)) place.known.set(name, inner.known.get(name) as string);
    }
    const failure = this.failures[earlierFailures];
    const ending = { status: failure?.status ?? "verified", message: failure?.message ?? "" };
    this.reports.set(step, { ...skipped(step, this.#flow.file), ...ending });
    return !failure;
  }

  async #act(step: FlowStep, compiled: Compiled & { action: Action }, place: Place): Promise<StepReport> {
    const { perform, heal } = this.#options;
    const isQuestion = compiled.kind !== "action";
    const origin = { ...this.#originOf(step, place), ...(isQuestion && { optional: true }) };
    const caller = { ...this.#options.caller, folder: step.source.folder, origin, interrupt: this.#handling(place) };
    let outcome: Outcome;
    try {
      outcome = await (heal && !isQuestion ? heal(step, compiled.action, caller) : perform(compiled.action, caller));
    } catch (error) {
      return this.#failWithoutAction(step, place, error);
    }
    if (outcome.deferred && this.#actions === 0) this.unavailable = "at once";
    else if (outcome.deferred || DESKTOP_LOST.includes(outcome.code)) this.unavailable = "later";
    this.#actions++;
    const { status, message, code, data, match, ms, waitedMs, value } = outcome;
    if (compiled.as !== undefined && succeeded(outcome)) place.known.set(compiled.as, value ?? "");
    return this.#report(step, {
      summary: describeStep(compiled),
      status: isQuestion && outcome.timedOut ? "absent" : isCollision(outcome) ? "failed" : status,
      message,
      code,
      data,
      method: match?.method,
      ...(status === "failed" && outcome.waits.length > 0 && { waits: outcome.waits }),
      ms: Math.round(ms),
      ownMs: Math.round(ms - waitedMs),
    });
  }

  /** What one action calls at each of its looks. A handler's own steps are not interrupted in turn. */
  #handling({ callees = [] }: Place): Caller["interrupt"] {
    const handlers = [...callees, { flow: this.#flow, known: this.#flow.values }].flatMap(({ flow, known }) =>
      flow.handlers.map((handler) => ({ handler, known })),
    );
    if (handlers.length === 0 || this.#isHandler) return undefined;
    const earlier = this.#handlings;
    let latest: { handler: Flow["handlers"][number]; closedBy: number; looks: number } | undefined;
    return async (desk) => {
      for (const { handler, known } of handlers) {
        if (!(await desk.holds(handler.resolve(known).action?.args as Condition))) continue;
        if (handler === latest?.handler && (latest.looks++ < CLOSING_LOOKS || performance.now() < latest.closedBy))
          return sleep(50, true);
        const where = `${handler.source.file}:${handler.line}`;
        if (++this.#handlings - earlier > MAX_HANDLINGS)
          throw new Failure("flows.handler_in_vain", { where, limit: MAX_HANDLINGS });
        const player = new Player(this.#flow, { ...this.#options, perform: desk.perform, heal: undefined }, this.#row);
        player.#isHandler = true;
        const isDone = await player.play(handler.branch ?? [], { known: new Map(known), part: "handler" });
        for (const [step, report] of player.reports) this.reports.set(step, report);
        if (handler !== latest?.handler) latest = { handler, closedBy: performance.now() + CLOSING_MS, looks: 0 };
        if (isDone) return true;
        const Kind = player.failures.some(({ status }) => status === "refused") ? Refused : Failure;
        throw new Kind("flows.handler_failed", { where, cause: player.message });
      }
      return false;
    };
  }

  #failWithoutAction(step: FlowStep, place: Place, error: unknown): StepReport {
    const status = this.#options.caller.signal.aborted ? "stopped" : error instanceof Refused ? "refused" : "failed";
    const message = messageOf(error);
    const origin = this.#originOf(step, place);
    this.#options.note?.({ kind: "step", origin, summary: describeStep(step), status, message });
    return this.#report(step, { status, message, ...(error instanceof Failure && error.toJSON()) });
  }

  #report(step: FlowStep, ending: Partial<StepReport>): StepReport {
    const report = { ...skipped(step, this.#flow.file), ...ending };
    this.reports.set(step, report);
    if (isFailure(report)) this.failures.push(report);
    this.#options.onStep?.(report);
    return report;
  }

  #originOf({ source, line }: FlowStep, { part }: Place): FlowOrigin {
    return { file: source.file, line, ...(part && { part }), ...(this.#row !== undefined && { row: this.#row }) };
  }
}

/** A window of the program itself got in the way. The guards refuse such input, but no person has said no. */
function isCollision({ code, data = {} }: Pick<Outcome, "code" | "data">): boolean {
  const window = (data.cover ?? data.holder) as WindowName | undefined;
  const isInTheWay = code === "gui.target_covered" || code === "gui.drag_covered" || code === "gui.keyboard_elsewhere";
  return code === "gui.unexpected_window" || (isInTheWay && window?.kind === "window");
}

function isHandlerFailure({ code }: Pick<Outcome, "code">): boolean {
  return code === "flows.handler_failed" || code === "flows.handler_in_vain";
}

/** Doing it twice comes to the same as doing it once. */
function isRepeatable({ action }: Compiled): boolean {
  if (action?.name !== "type") return action?.name === "set" || action?.name === "read";
  const { into, replace, text = "" } = action.args;
  return into !== undefined && replace === true && !/[\t\n]/.test(text);
}

/** The step in words, with its values filled in if it can take them. */
function describeWith(step: FlowStep, known: Values): string {
  try {
    return describeStep(step.resolve(known));
  } catch {
    return describeStep(step);
  }
}

function calleeValues({ callee }: FlowStep, compiled: Compiled): Values {
  return callee && compiled.kind === "call" ? bindParameters(callee.params, compiled.with, callee.project) : new Map();
}

/** What the `read` steps among these have read. */
export function valuesRead(steps: FlowStep[], known: Values): Record<string, string> {
  return Object.fromEntries(readsOf(steps).flatMap((name) => (known.has(name) ? [[name, known.get(name) ?? ""]] : [])));
}
