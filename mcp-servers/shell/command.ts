import { childEnvironment } from "../../src/config/child-environment.ts";
import { sentence } from "../../src/messages/index.ts";
import { outputEncoding } from "../../src/platform/code-page.ts";
import { outputLimit } from "../../src/platform/output.ts";
import { type RunningShell, type ShellEnding, startShell, startShellOnTerminal } from "../../src/platform/run-shell.ts";
import type { Shell } from "../../src/platform/shell.ts";
import { lookingEnvironment } from "../../src/policy/looking/index.ts";
import type { CallContext } from "../kit/tool.ts";
import { Capture } from "./capture.ts";
import type { Screen } from "./screen.ts";

const TICK_MS = 50;
const PROGRESS_MS = 1000;

export interface CommandPlan {
  shell: Shell;
  text: string;
  cwd: string;
  onlyLooks?: boolean;
  /** It runs in the sandbox. */
  confined?: boolean;
  interactive?: boolean;
}

/** One running or finished command. */
export class Command {
  readonly plan: CommandPlan;
  readonly output: Capture | Screen;
  readonly started = Date.now();
  /** Resolves once `ending` is set. */
  readonly ended: Promise<void>;
  /** How it ended, once it has. */
  ending: ShellEnding | undefined;
  readonly #running: RunningShell & { type?(keys: string): void };

  private constructor(plan: CommandPlan, running: RunningShell, output: Capture | Screen) {
    this.plan = plan;
    this.output = output;
    this.#running = running;
    this.ended = running.ended.then((ending) => {
      this.ending = ending;
    });
  }

  static async start(plan: CommandPlan, context: CallContext): Promise<Command> {
    context.assertAuthorized();
    const { shell, text, cwd } = plan;
    const { home, config, policy } = context;
    const env = plan.onlyLooks ? lookingEnvironment(childEnvironment(config)) : childEnvironment(config);
    const confinement = plan.confined
      ? await (await import("../../src/policy/confinement.ts")).confinementOf(policy)
      : undefined;
    const options = { cwd, env, confinement };
    if (!plan.interactive) {
      const legacy = await outputEncoding(config.files.encoding);
      const output = new Capture(home, outputLimit(config.model.contextWindow), legacy);
      return new Command(
        plan,
        await startShell(shell, text, { ...options, onOutput: (chunk) => output.add(chunk) }),
        output,
      );
    }
    const screen = new (await import("./screen.ts")).Screen();
    const running = await startShellOnTerminal(shell, text, { ...options, onOutput: (chunk) => screen.add(chunk) });
    screen.onReply(running.type);
    return new Command(plan, running, screen);
  }

  get seconds(): number {
    return Math.round((Date.now() - this.started) / 1000);
  }

  /** Whether it has a terminal, and has gone quiet there. */
  get seemsToWait(): boolean {
    return "seemsToWait" in this.output && this.output.seemsToWait;
  }

  type(keys: string): void {
    if ("touch" in this.output) this.output.touch();
    this.#running.type?.(keys);
  }

  /** Waits until it ends, the time is up, the call is cancelled or `enough` holds, and reports progress meanwhile. */
  async wait(seconds: number, { signal, progress }: CallContext, enough = (): boolean => false): Promise<void> {
    const deadline = performance.now() + seconds * 1000;
    let reported = performance.now() - PROGRESS_MS + 2 * TICK_MS;
    const { promise: over, resolve } = Promise.withResolvers<void>();
    const timer = setInterval(() => {
      if (signal.aborted || performance.now() >= deadline || enough()) resolve();
      if (performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      progress(this.output.lastLine || sentence("shell.running_for", { seconds: this.seconds }));
    }, TICK_MS);
    await Promise.race([this.ended, over]);
    clearInterval(timer);
  }

  /** Its new output and how it stands. `state` is for a command that has not ended by itself. */
  async report(state?: string): Promise<{ text: string; isError: boolean }> {
    const { ending } = this;
    const status =
      state ??
      (ending?.signal
        ? sentence("outcome.killed", { signal: ending.signal })
        : sentence("outcome.exited", { code: ending?.code }));
    const text = await this.output.take({ moreMayCome: !ending });
    return { text: text ? `${text}\n${status}` : status, isError: state === undefined && ending?.code !== 0 };
  }

  stop(): Promise<void> {
    this.#running.kill();
    return this.ended;
  }
}
