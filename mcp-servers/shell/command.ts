import { childEnvironment } from "../../src/config/child-environment.ts";
import { outputLimit } from "../../src/platform/output.ts";
import { type RunningShell, type ShellEnding, startShell } from "../../src/platform/run-shell.ts";
import type { Shell } from "../../src/platform/shell.ts";
import type { CallContext } from "../kit/tool.ts";
import { Capture } from "./capture.ts";

const TICK_MS = 100;
const PROGRESS_MS = 1000;

/** One running or finished command. */
export class Command {
  readonly output: Capture;
  /** How it ended, once it has. */
  ending: ShellEnding | undefined;
  readonly #running: RunningShell;
  readonly #ended: Promise<void>;
  readonly #started = Date.now();

  private constructor(running: RunningShell, output: Capture) {
    this.output = output;
    this.#running = running;
    this.#ended = running.ended.then((ending) => {
      this.ending = ending;
    });
  }

  static async start(shell: Shell, text: string, context: CallContext): Promise<Command> {
    context.assertAuthorized();
    const { project, home, config } = context;
    const output = new Capture(home, outputLimit(config.model.contextWindow), config.files.encoding);
    const onOutput = (chunk: Buffer): void => output.add(chunk);
    return new Command(
      await startShell(shell, text, { cwd: project, env: childEnvironment(config), onOutput }),
      output,
    );
  }

  get seconds(): number {
    return Math.round((Date.now() - this.#started) / 1000);
  }

  /** Waits until it ends, the time is up, the call is cancelled or `enough` holds, and reports progress meanwhile. */
  async wait(seconds: number, { signal, progress }: CallContext, enough = (): boolean => false): Promise<void> {
    const deadline = performance.now() + seconds * 1000;
    let reported = performance.now() - PROGRESS_MS + TICK_MS;
    const { promise: over, resolve } = Promise.withResolvers<void>();
    const timer = setInterval(() => {
      if (signal.aborted || performance.now() >= deadline || enough()) resolve();
      if (performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      progress(this.output.lastLine || `running for ${this.seconds} s`);
    }, TICK_MS);
    await Promise.race([this.#ended, over]);
    clearInterval(timer);
  }

  stop(): Promise<void> {
    this.#running.kill();
    return this.#ended;
  }
}
