import type { GuiConfig } from "../config/sections/gui.ts";
import type { Desktop } from "../desktop/types.ts";
import { releaseUnusedPages, shrinkHeap, tidyAfterStep } from "../platform/memory.ts";
import { closeEngine } from "../vision/ocr.ts";
import { union } from "../vision/pixels.ts";
import { judge } from "./act/conditions.ts";
import { ExpectedWindows } from "./act/expected-windows.ts";
import { applicationOf } from "./act/launch.ts";
import { coversOf, outcomeOf, resultOfError } from "./act/outcome.ts";
import { type ActionResult, performAction } from "./act/perform.ts";
import type { RunState } from "./act/run-state.ts";
import { Step } from "./act/step.ts";
import { expectWindows } from "./act/waiting.ts";
import { findWindow, listWindows, type WindowList } from "./act/windows.ts";
import { AuditLog } from "./audit/log.ts";
import { summarise } from "./describe.ts";
import { Failsafe, type FailsafeOptions, Stopped } from "./guards/failsafe.ts";
import { Guard } from "./guards/guard.ts";
import { MouseLock } from "./guards/mouse-lock.ts";
import { Scope } from "./guards/scope.ts";
import { Secrets } from "./guards/secrets.ts";
import { programName } from "./guards/whitelist.ts";
import { withNote } from "./remark.ts";
import type { Action } from "./schema.ts";
import { pictureOf } from "./see/conceal.ts";
import { isTitled } from "./see/locate.ts";
import { Refs } from "./see/refs.ts";
import { Screenshots } from "./see/screenshots.ts";
import { renderSnapshot } from "./see/snapshot.ts";
import { assertNotBlack, capturePanes, forgetReadings, type Pane, type Shot } from "./see/view.ts";
import { clipboardLine, tellChanges } from "./tell.ts";
import type { Caller, Outcome } from "./types.ts";

export interface HandsOptions extends FailsafeOptions {
  /** Names the folder of the audit log. */
  session: string;
  project: string;
  config: GuiConfig;
}

export interface SnapshotOptions {
  window?: string;
  ocr?: boolean;
  image?: boolean;
}

export async function openHands(options: HandsOptions): Promise<Hands> {
  return new Hands(options.desktop ?? (await (await import("../desktop/index.ts")).openDesktop()), options);
}

/** A run's use of the desktop. Every action, whoever asks for it, goes through `perform`. */
export class Hands {
  config: GuiConfig;
  readonly #run: RunState;
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #currentStep: Step | undefined;
  #hasActed = false;
  readonly #releaseHeldInput = (): void => {
    if (this.#currentStep?.input.sent) this.#run.desktop.releaseAll();
  };

  constructor(desktop: Desktop, options: HandsOptions) {
    const { home, project, session, config } = options;
    this.config = config;
    this.#run = {
      desktop,
      project,
      guard: new Guard(desktop, home),
      failsafe: new Failsafe(options),
      lock: new MouseLock(home),
      scope: new Scope(),
      expected: new ExpectedWindows(),
      audit: new AuditLog(session, home),
      refs: new Refs(),
      screenshots: new Screenshots(),
      secrets: new Secrets(),
      slowTrees: new Map(),
      recent: { captures: new Map(), trees: new Map() },
      uncoveredPanes: new Map(),
    };
    process.on("exit", this.#releaseHeldInput);
  }

  /** Log, find, check, act, verify, and log the end. It throws only `Refused`, with nothing done, where it cannot log. */
  perform(action: Action, caller: Caller): Promise<Outcome> {
    return this.#enqueue(async () => {
      const outcome = await this.#perform(action, caller);
      // The first action has loaded nearly all that a run needs.
      if (!this.#hasActed) await releaseUnusedPages();
      this.#hasActed = true;
      return outcome;
    });
  }

  /** The run's windows as text with refs. `window` may also choose another. */
  snapshot({ window, ocr, image }: SnapshotOptions, caller: Caller): Promise<{ text: string; png?: Buffer }> {
    return this.#enqueue(async () => {
      const { refs, screenshots } = this.#run;
      const step = await this.#begin(caller);
      const panes = await this.#see(step, window);
      const shot = image ? await screenshots.take(panes, this.#run.secrets) : undefined;
      const covers = coversOf(this.#run, panes)?.message;
      const text = [await renderSnapshot(panes, refs, ocr), await clipboardLine(step), covers, shot?.caption]
        .filter(Boolean)
        .join("\n");
      return { text, png: shot?.png };
    });
  }

  /** Calls `use` with captures of the run's windows, for commands that only look. */
  inspect<T>(window: string | undefined, caller: Caller, use: (panes: Pane[], step: Step) => Promise<T>): Promise<T> {
    return this.#enqueue(async () => {
      const step = await this.#begin(caller);
      return use(await this.#see(step, window), step);
    });
  }

  listWindows(caller: Caller): Promise<WindowList> {
    return this.#enqueue(async () => listWindows(await this.#begin(caller)));
  }

  /** The whole desktop, on which only the listed programs show. */
  screen(caller: Caller): Promise<Shot | undefined> {
    return this.#enqueue(async () => {
      const step = await this.#begin(caller);
      const { desktop, guard } = this.#run;
      const panes = capturePanes(step.viewContext, (all) => all.filter((window) => guard.allows(step, window)));
      return pictureOf(panes, this.#run.secrets, union(desktop.displays().map(({ box }) => box)));
    });
  }

  /** Settles the whitelist's questions about a program ahead of its first action. Gives the name that rules know it by. */
  admit(name: string, caller: Caller): Promise<string> {
    return this.#enqueue(async () => {
      const step = await this.#begin(caller);
      const program = { pid: 0, path: (await applicationOf(step, name))?.file ?? name, args: [], ancestors: [] };
      await this.#run.guard.admit(step, program);
      return programName(program);
    });
  }

  /** Ends a run: releases the mouse and disarms the failsafe. The next action takes both up again. */
  release(): Promise<void> {
    return this.#enqueue(async () => {
      this.#run.desktop.pet.raise();
      this.#run.lock.release();
      this.#run.failsafe.disarm();
      this.#run.guard.enterTurn(undefined);
    });
  }

  /** Gives back the memory that only speeds up the next look. Refs, screenshots and the guards stay as they are. */
  rest(): Promise<void> {
    return this.#enqueue(async () => {
      const { recent, desktop } = this.#run;
      desktop.releaseCaptureMemory?.();
      recent.captures.clear();
      recent.trees.clear();
      forgetReadings();
      closeEngine();
      shrinkHeap();
      await releaseUnusedPages();
    });
  }

  async close(): Promise<void> {
    process.off("exit", this.#releaseHeldInput);
    this.#releaseHeldInput();
    this.#closing.abort();
    await this.release();
    this.#run.failsafe.close();
    this.#run.desktop.close();
  }

  async #perform(action: Action, caller: Caller): Promise<Outcome> {
    const { audit, secrets } = this.#run;
    const started = performance.now();
    secrets.learn(this.config);
    const asked = secrets.redactAll({ action, summary: summarise(action) });
    const start = audit.begin({ turn: caller.turn, origin: caller.origin, ...asked });

    let step: Step | undefined;
    let result: ActionResult;
    try {
      step = await this.#begin(caller);
      if (action.name !== "wait" && action.name !== "read") await step.takeMouse();
      result = await performAction(step, action);
    } catch (error) {
      result = resultOfError(error, step);
    }
    const covers = result.status === "failed" && !result.deferred ? coversOf(this.#run, step?.latest ?? []) : undefined;
    const after =
      step?.before && !step.signal.aborted && result.status !== "stopped" ? await lookAfter(step) : undefined;
    const changes = step && caller.describe ? await tellChanges(step, after).catch(() => undefined) : undefined;
    if (step?.signal.reason instanceof Stopped) result = resultOfError(step.signal.reason, step);

    const ms = Math.round(performance.now() - started);
    const whole = withNote({ ...outcomeOf(result, step), changes, ms }, covers);
    const origins = secrets.redactedOrigins(whole.message, ...whole.waits);
    const outcome = secrets.redactAll(whole);
    const pictures = {
      before: await pictureOf(step?.before ?? step?.latest ?? [], secrets),
      after: await pictureOf(after ?? [], secrets),
    };
    return withNote(outcome, await audit.finish(start, { ...outcome, origins }, pictures, this.config.auditMegabytes));
  }

  /** Calls run one at a time, in the order that they came. */
  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work).finally(() => {
      this.#currentStep = undefined;
      tidyAfterStep();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #begin(caller: Caller): Promise<Step> {
    const { failsafe, guard, secrets } = this.#run;
    secrets.learn(this.config);
    guard.enterTurn(caller.turn);
    await failsafe.arm(caller.turn);
    this.#currentStep = new Step(
      this.#run,
      { ...caller, signal: AbortSignal.any([caller.signal, this.#closing.signal]) },
      this.config,
      (step, panes) => this.#interrupt(step, panes),
    );
    return this.#currentStep;
  }

  async #interrupt(step: Step, panes: Pane[]): Promise<boolean> {
    const { expected } = this.#run;
    const { mayOpen } = expected;
    try {
      const hasActed = await step.caller.interrupt?.({
        async holds(condition) {
          const scene = { panes, before: panes, quick: true };
          const verdict = await judge(step, condition, scene);
          if (verdict.holds) expectWindows(step, condition, verdict, scene);
          return verdict.holds;
        },
        perform: (action, caller) => this.#perform(action, caller),
      });
      return hasActed === true;
    } finally {
      this.#currentStep = step;
      expected.mayOpen = mayOpen;
    }
  }

  async #see(step: Step, title: string | undefined): Promise<Pane[]> {
    const { guard, scope, desktop } = this.#run;
    if (title !== undefined && !step.windows().some((window) => isTitled(window.title, title))) {
      const window = await findWindow(step, title);
      await guard.admitWindow(step, window);
      scope.choose(window, desktop.windows());
    }
    const panes = await step.lookInFront();
    assertNotBlack(panes);
    this.#run.expected.add(panes.map(({ window }) => window));
    const titled = panes.filter(({ window }) => window.kind === "popup" || isTitled(window.title, title));
    return titled.some(({ window }) => window.kind !== "popup") ? titled : panes;
  }
}

/** The windows as the action left them. */
async function lookAfter(step: Step): Promise<Pane[] | undefined> {
  try {
    if (step.caller.describe && step.input.sent) await step.settle();
    return await step.look();
  } catch {
    // The outcome stands, even if the desktop has gone since.
    return undefined;
  }
}
