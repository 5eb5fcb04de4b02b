import { existsSync, lstatSync, rmSync } from "node:fs";
import { sentence } from "../messages/index.ts";
import { withVariables } from "./child-environment.ts";
import { unlessMissing } from "./errors.ts";
import { invocation, type Streams, UNATTENDED_ENV } from "./invocation.ts";
import { spawnTree } from "./processes.ts";
import type { Confinement } from "./sandbox.ts";
import type { Shell } from "./shell.ts";
import { TellingLines, tellingNote } from "./telling-lines.ts";
import type { RunningTerminal } from "./terminal.ts";
import { decodeText, isBetweenCharacters } from "./text.ts";

/** How long output may still arrive after the exit. A process left in the background can hold the pipe open for ever. */
const DRAIN_MS = 300;
/** Of long output, `runShell` keeps about this much from each end. */
const END_BYTES = 16_000;
/** What a command prints in answer to `input` is parsed, so far more of it is kept. */
const ANSWER_BYTES = 8_000_000;

export interface ShellOptions {
  cwd: string;
  /** `childEnvironment(config)`, so that the command sees no secret. */
  env: NodeJS.ProcessEnv;
  /** Runs it in the sandbox. */
  confinement?: Confinement;
}

type Listening = ShellOptions & { onOutput(chunk: Buffer): void };

async function programFor(shell: Shell, line: string, { cwd, confinement }: ShellOptions, streams: Streams) {
  const { args, verbatim } = invocation(shell, line, process.platform, confinement ? "apart" : streams);
  if (!confinement) return { command: shell.path, args, verbatim };
  const inside = (await import("./sandbox.ts")).confined(shell.path, args, cwd, confinement);
  if (streams !== "joined" || !existsSync("/bin/bash")) return { ...inside, verbatim };
  // The outputs are joined outside, because all that is in the sandbox ends with the command, before a pipe is empty.
  return {
    command: "/bin/bash",
    args: ["-c", 'exec "$@" > >(exec /bin/cat) 2>&1', "bash", inside.command, ...inside.args],
    verbatim,
  };
}

function removeForbidden({ confinement, onOutput }: Listening): void {
  for (const path of confinement?.absent ?? []) {
    if (!unlessMissing(() => lstatSync(path))) continue;
    rmSync(path, { recursive: true, force: true });
    onOutput(Buffer.from(`\n${sentence("platform.removed_after_sandbox", { path })}\n`));
  }
}

/** Starts a command line on a terminal of its own. */
export async function startShellOnTerminal(shell: Shell, line: string, options: Listening): Promise<RunningTerminal> {
  const { command, args, verbatim } = await programFor(shell, line, options, "terminal");
  const env = withVariables(options.env, { ...UNATTENDED_ENV, TERM: "xterm-256color", PYTHON_BASIC_REPL: "1" });
  const running = await (await import("./terminal.ts")).startTerminal(command, args, { ...options, env, verbatim });
  return { ...running, ended: running.ended.finally(() => removeForbidden(options)) };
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

/**
 * Starts a command line with nobody to prompt. Both of its outputs go to `onOutput`, unless it is given `apart`: a text
 * to read, and a place for its errors.
 */
export async function startShell(
  shell: Shell,
  line: string,
  options: Listening & { apart?: { input: string; onErrors(chunk: Buffer): void } },
): Promise<RunningShell> {
  const { cwd, env, onOutput, apart } = options;
  const { command, args, verbatim } = await programFor(shell, line, options, apart ? "apart" : "joined");
  const { child, kill } = await spawnTree(command, args, {
    cwd,
    env: withVariables(env, UNATTENDED_ENV),
    stdio: [apart ? "pipe" : "ignore", "pipe", "pipe"],
    windowsVerbatimArguments: verbatim,
  });
  child.stdin?.on("error", () => {}).end(apart?.input);
  child.stdout?.on("data", onOutput);
  child.stderr?.on("data", apart?.onErrors ?? onOutput);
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
  return { ended: ended.finally(() => removeForbidden(options)), kill };
}

export interface ShellResult extends ShellEnding {
  timedOut: boolean;
  /** What it printed. Of long output, the start and the end, with a line `[…]` between them. */
  output: string;
  /** Only where it was given `input`. Otherwise its errors are part of `output`. */
  errors?: string;
}

/** Runs a command line to its end or its time limit, and leaves nothing of it running. Rejects when aborted. */
export async function runShell(
  shell: Shell,
  line: string,
  { signal, timeoutMs, input, ...options }: ShellOptions & { signal?: AbortSignal; timeoutMs: number; input?: string },
): Promise<ShellResult> {
  signal?.throwIfAborted();
  const [output, errors] = [new OutputEnds(input === undefined ? END_BYTES : ANSWER_BYTES), new OutputEnds(END_BYTES)];
  const apart = input === undefined ? undefined : { input, onErrors: (chunk: Buffer) => errors.add(chunk) };
  const { ended, kill } = await startShell(shell, line, { ...options, apart, onOutput: (chunk) => output.add(chunk) });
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
  return { ...ending, timedOut, output: output.text(), ...(apart && { errors: errors.text() }) };
}

/** Holds the start and the end of a stream of any length. */
class OutputEnds {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #isCut = false;
  #bytes = 0;
  readonly #telling = new TellingLines();
  readonly #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  add(chunk: Buffer): void {
    this.#bytes += chunk.length;
    this.#telling.add(chunk);
    const room = this.#room - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    const tail = Buffer.concat([this.#tail, chunk.subarray(room)]);
    this.#isCut ||= tail.length > this.#room;
    this.#tail = tail.subarray(-this.#room);
  }

  text(): string {
    if (!this.#isCut) return decodeText(Buffer.concat([this.#head, this.#tail]));
    // Half a character would spoil the decoding of all the rest, so each cut moves to a byte that is in no character.
    const head = this.#head.subarray(0, this.#head.findLastIndex(isBetweenCharacters) + 1 || this.#room);
    const tail = this.#tail.subarray(Math.max(0, this.#tail.findIndex(isBetweenCharacters)));
    const lines = this.#telling.between(head.length, this.#bytes - tail.length, this.#room / 4);
    const note = tellingNote(lines.map((line) => decodeText(line)));
    return `${decodeText(head).trimEnd()}\n[…]\n${note}${decodeText(tail).trimStart()}`;
  }
}
