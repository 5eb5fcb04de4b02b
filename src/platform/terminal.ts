// Runs a program on a terminal of its own, for one that asks questions or takes keys.
import type { ShellEnding } from "./run-shell.ts";

export const TERMINAL_SIZE = { cols: 200, rows: 50 };

export interface TerminalOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The arguments are already quoted, as cmd wants them. */
  verbatim?: boolean;
  onOutput(chunk: Buffer): void;
}

export interface RunningTerminal {
  /** Resolves once the program has exited and its output has arrived. It never rejects. */
  ended: Promise<ShellEnding>;
  type(keys: string): void;
  /** Ends the program and all that it started. */
  kill(): void;
}

export async function startTerminal(
  command: string,
  args: readonly string[],
  options: TerminalOptions,
): Promise<RunningTerminal> {
  const { start } = await (process.platform === "win32"
    ? import("./terminal-win32.ts")
    : import("./terminal-posix.ts"));
  return start(command, args, options);
}
