import { existsSync, lstatSync, rmSync } from "node:fs";
import { sentence } from "../messages/index.ts";
import { withVariables } from "./child-environment.ts";
import { outputEncoding } from "./code-page.ts";
import { unlessMissing } from "./errors.ts";
import { type Invocation, invocation, type Streams, UNATTENDED_ENV } from "./invocation.ts";
import { scriptFileFor } from "./powershell.ts";
import { spawnTree } from "./processes.ts";
import type { Confinement } from "./sandbox.ts";
import type { Shell } from "./shell.ts";
import { TellingLines, tellingNote } from "./telling-lines.ts";
import type { RunningTerminal } from "./terminal.ts";
import { decodeText, isBetweenCharacters } from "./text.ts";
import { Utf16Output, withoutUtf16Nuls } from "./utf16-output.ts";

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
type Piped = Listening & { apart?: { input: string; onErrors(chunk: Buffer): void } };

type Program = Invocation & { command: string };

/** Has `start` start the shell for a command line, and tidies up once that has ended. */
async function withProgram<Running extends RunningShell>(
  shell: Shell,
  line: string,
  options: Listening,
  streams: Streams,
  start: (program: Program) => Promise<Running>,
): Promise<Running> {
  // The sandbox has a temporary folder of its own, and would not see the script.
  const script = shell.dialect === "powershell" && !options.confinement ? scriptFileFor(line) : undefined;
  try {
    const running = await start(await programFor(shell, line, options, streams, script?.path));
    const ended = running.ended.finally(() => {
      script?.remove();
      removeForbidden(options);
    });
    return { ...running, ended };
  } catch (error) {
    script?.remove();
    throw error;
  }
}

async function programFor(
  shell: Shell,
  line: string,
  { cwd, confinement }: ShellOptions,
  streams: Streams,
  scriptFile?: string,
): Promise<Program> {
  const { args, verbatim } = invocation(shell, line, process.platform, confinement ? "apart" : streams, scriptFile);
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
export function startShellOnTerminal(shell: Shell, line: string, options: Listening): Promise<RunningTerminal> {
  const env = withVariables(options.env, { ...UNATTENDED_ENV, TERM: "xterm-256color", PYTHON_BASIC_REPL: "1" });
  return withProgram(shell, line, options, "terminal", async ({ command, args, verbatim }) =>
    (await import("./terminal.ts")).startTerminal(command, args, { ...options, env, verbatim }),
  );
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
export function startShell(shell: Shell, line: string, options: Piped): Promise<RunningShell> {
  const streams = options.apart ? "apart" : "joined";
  return withProgram(shell, line, options, streams, (program) => startPiped(program, options));
}

async function startPiped({ command, args, verbatim }: Program, options: Piped): Promise<RunningShell> {
  const { cwd, env, onOutput, apart } = options;
  const { child, kill } = await spawnTree(command, args, {
    cwd,
    env: withVariables(env, UNATTENDED_ENV),
    stdio: [apart ? "pipe" : "ignore", "pipe", "pipe"],
    windowsVerbatimArguments: verbatim,
  });
  child.stdin?.on("error", () => {}).end(apart?.input);
  const output = new Utf16Output(onOutput);
  const errors = new Utf16Output(apart?.onErrors ?? onOutput);
  child.stdout?.on("data", (chunk) => output.add(chunk));
  child.stderr?.on("data", (chunk) => errors.add(chunk));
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
  const flush = (): void => {
    output.flush();
    errors.flush();
  };
  return { ended: ended.finally(flush), kill };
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
  const legacy = await outputEncoding();
  return { ...ending, timedOut, output: output.text(legacy), ...(apart && { errors: errors.text(legacy) }) };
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

  text(legacy: string): string {
    const decode = (bytes: Buffer): string => withoutUtf16Nuls(decodeText(bytes, legacy));
    if (!this.#isCut) return decode(Buffer.concat([this.#head, this.#tail]));
    // Half a character would spoil the decoding of all the rest, so each cut moves to a byte that is in no character.
    const head = this.#head.subarray(0, this.#head.findLastIndex(isBetweenCharacters) + 1 || this.#room);
    const tail = this.#tail.subarray(Math.max(0, this.#tail.findIndex(isBetweenCharacters)));
    const lines = this.#telling.between(head.length, this.#bytes - tail.length, this.#room / 4);
    const note = tellingNote(lines.map(decode));
    return `${decode(head).trimEnd()}\n[…]\n${note}${decode(tail).trimStart()}`;
  }
}
