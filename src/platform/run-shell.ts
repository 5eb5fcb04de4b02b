import { withVariables } from "./child-environment.ts";
import { invocation, UNATTENDED_ENV } from "./invocation.ts";
import { spawnTree } from "./processes.ts";
import type { Shell } from "./shell.ts";
import { decodeText, isBetweenCharacters } from "./text.ts";

/** How long output may still arrive after the exit. A process left in the background can hold the pipe open for ever. */
const DRAIN_MS = 300;
/** Of long output, `runShell` keeps about this much from each end. */
const END_BYTES = 16_000;

export interface ShellOptions {
  cwd: string;
  /** `childEnvironment(config)`, so that the command sees no secret. */
  env: NodeJS.ProcessEnv;
}

export interface ShellEnding {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface RunningShell {
  /** Resolves once the shell has exited and its output has arrived. It never rejects. */
  ended: Promise<ShellEnding>;
  /** Ends the command and all that it started, also after the shell itself has exited. */
  kill(): void;
}

/** Starts a command line with no input and nobody to prompt. Both of its outputs go to `onOutput`. */
export async function startShell(
  shell: Shell,
  line: string,
  { cwd, env, onOutput }: ShellOptions & { onOutput(chunk: Buffer): void },
): Promise<RunningShell> {
  const { args, verbatim } = invocation(shell, line);
  const { child, kill } = await spawnTree(shell.path, args, {
    cwd,
    env: withVariables(env, UNATTENDED_ENV),
    stdio: ["ignore", "pipe", "pipe"],
    windowsVerbatimArguments: verbatim,
  });
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", onOutput);
  const ended = new Promise<ShellEnding>((resolve) => {
    child.once("exit", (code, signal) => {
      // On a busy machine the timer can be due before the pipe was polled, and setImmediate comes after that poll.
      const timer = setTimeout(() => setImmediate(resolve, { code, signal }), DRAIN_MS);
      child.once("close", () => {
        clearTimeout(timer);
        resolve({ code, signal });
      });
    });
  });
  return { ended, kill };
}

export interface ShellResult extends ShellEnding {
  timedOut: boolean;
  /** What it printed. Of long output, the start and the end, with a line `[…]` between them. */
  output: string;
}

/** Runs a command line to its end or its time limit, and leaves nothing of it running. Rejects when aborted. */
export async function runShell(
  shell: Shell,
  line: string,
  { signal, timeoutMs, ...options }: ShellOptions & { signal?: AbortSignal; timeoutMs: number },
): Promise<ShellResult> {
  signal?.throwIfAborted();
  const output = new OutputEnds();
  const { ended, kill } = await startShell(shell, line, { ...options, onOutput: (chunk) => output.add(chunk) });
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutMs);
  signal?.addEventListener("abort", kill);
  if (signal?.aborted) kill();
  const ending = await ended;
  clearTimeout(timer);
  signal?.removeEventListener("abort", kill);
  kill();
  signal?.throwIfAborted();
  return { ...ending, timedOut, output: output.text() };
}

/** Holds the start and the end of a stream of any length. */
class OutputEnds {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #isCut = false;

  add(chunk: Buffer): void {
    const room = END_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    const tail = Buffer.concat([this.#tail, chunk.subarray(room)]);
    this.#isCut ||= tail.length > END_BYTES;
    this.#tail = tail.subarray(-END_BYTES);
  }

  text(): string {
    if (!this.#isCut) return decodeText(Buffer.concat([this.#head, this.#tail]));
    // Half a character would spoil the decoding of all the rest, so each cut moves to a byte that is in no character.
    const head = this.#head.subarray(0, this.#head.findLastIndex(isBetweenCharacters) + 1 || END_BYTES);
    const tail = this.#tail.subarray(Math.max(0, this.#tail.findIndex(isBetweenCharacters)));
    return `${decodeText(head).trimEnd()}\n[…]\n${decodeText(tail).trimStart()}`;
  }
}
