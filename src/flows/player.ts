// Plays lists of steps, with their branches, loops, retries and calls.
import type { FlowNote } from "../gui/audit/flow-log.ts";
import type { FlowOrigin } from "../gui/audit/record.ts";
import type { Action } from "../gui/schema.ts";
import { type Caller, type Outcome, succeeded } from "../gui/types.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { Refused } from "../policy/authorize.ts";
import { describeStep, type Flow, type FlowStep, readsOf } from "./flow.ts";
import { mapText, type Written } from "./format.ts";
import { bindParameters, fill, type Values, withPlaceholders } from "./params.ts";
import { isFailure, type Replay, type StepReport, skipped } from "./report.ts";
import type { Compiled } from "./step.ts";

export type Perform = (action: Action, caller: Caller) => Promise<Outcome>;

export interface PlayerOptions {
  perform: Perform;
  caller: Caller;
  onStep?(report: StepReport): void;
  /** Hears of the steps that came to no action, for the trace. */
  note?(note: FlowNote): void;
  /** Does a step's action in place of `perform`, and may find another target for it. */
  heal?(step: FlowStep, action: Action, caller: Caller, values: Values): Promise<Outcome>;
}

/** Where in a flow some steps stand. */
export interface Place extends Pick<FlowOrigin, "part"> {
  /** The values of the names that they may use. A `read` adds to these. */
  known: Values;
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
      .map(
        ({ calledFile = this.#flow.file, line, summary, message }) => `${calledFile}:${line}: ${summary}: ${message}`,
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
      this.#options.note?.({ kind: "step", origin, summary: describeStep(step), status: "skipped", message: "" });
    }
  }

  async #withRetries(step: FlowStep, place: Place): Promise<boolean> {
    const compiled = this.#resolve(step, place);
    if (!compiled) return false;
    const earlierFailures = this.failures.length;
    for (let left = compiled.retry ?? 0; ; left--) {
      if (await this.#take(step, compiled, place)) return true;
      if (left === 0 || !this.mayGoOn) return false;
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
    const inner = { ...place, known: calleeValues(step, compiled), passed: [] };
    const earlierFailures = this.failures.length;
    const isDone = await this.play(callee.steps, inner);
    if (isDone || (this.mayGoOn && inner.passed.length > 0)) {
      if (!isDone) await this.play(callee.recover, { known: inner.known, part: "recover" });
      if (this.mayGoOn) await this.play(callee.cleanup, { known: inner.known, part: "finally" });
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
    const caller = { ...this.#options.caller, folder: step.source.folder, origin };
    let outcome: Outcome;
    try {
      outcome = await (heal && !isQuestion
        ? heal(step, compiled.action, caller, place.known)
        : perform(compiled.action, caller));
    } catch (error) {
      return this.#failWithoutAction(step, place, error);
    }
    if (outcome.deferred) this.unavailable = this.#actions === 0 ? "at once" : "later";
    this.#actions++;
    const { status, message, code, data, match, ms, waitedMs, value } = outcome;
    if (compiled.as !== undefined && succeeded(outcome)) place.known.set(compiled.as, value ?? "");
    return this.#report(step, {
      summary: describeStep(compiled),
      status: isQuestion && outcome.timedOut ? "absent" : status,
      message,
      code,
      data,
      method: match?.method,
      ms: Math.round(ms),
      ownMs: Math.round(ms - waitedMs),
    });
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

function calleeValues({ callee }: FlowStep, compiled: Compiled): Values {
  return callee && compiled.kind === "call" ? bindParameters(callee.params, compiled.with, callee.project) : new Map();
}

/** What the `read` steps among these have read. */
export function valuesRead(steps: FlowStep[], known: Values): Record<string, string> {
  return Object.fromEntries(readsOf(steps).flatMap((name) => (known.has(name) ? [[name, known.get(name) ?? ""]] : [])));
}
