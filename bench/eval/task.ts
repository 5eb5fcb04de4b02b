// What a task is, and the pieces that judges are made of.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import type { openSandbox } from "../../test/support/sandbox.ts";

export type Box = ReturnType<typeof openSandbox>;
/** Says what is wrong with the folder or with the agent's answer, or nothing if all is well. */
export type Judge = (box: Box, answer: string) => string | undefined;

export interface Task {
  name: string;
  prompt: string;
  files?: Record<string, string | Buffer>;
  /** The agent can see these. They are written again before judging, so changing them gains nothing. */
  tests?: Record<string, string | Buffer>;
  /** A command that every agent is told of. Deskhand also gets it as `--check`. */
  check?: string;
  /** Write and execute, unless given. */
  allow?: string[];
  prepare?(box: Box): Promise<{ config: object; close(): Promise<void> }>;
  judges: Judge[];
}

export const PYTHON = process.platform === "win32" ? "python" : "python3";
const JUDGE_SECONDS = 180;

function run(box: Box, command: string, args?: string[]) {
  const options = { cwd: box.project, env: box.env, encoding: "utf8", timeout: JUDGE_SECONDS * 1000 } as const;
  const { status, stdout, stderr } = spawnSync(command, args ?? [], { ...options, shell: !args });
  return { status, stdout: stdout?.trim(), lastLine: `${stdout}${stderr}`.trim().split("\n").at(-1) };
}

/** The command, or the program with these arguments, exits 0. */
export const passes =
  (command: string, args?: string[]): Judge =>
  (box) => {
    const { status, lastLine } = run(box, command, args);
    return status === 0 ? undefined : `exit ${status}: ${lastLine}`;
  };

export const python = (code: string): Judge => passes(PYTHON, ["-c", code]);
export const javascript = (code: string): Judge => passes(process.execPath, ["-e", code]);

export const prints =
  (command: string, expected: string): Judge =>
  (box) => {
    const { stdout, lastLine } = run(box, command);
    return stdout === expected ? undefined : `${command} printed: ${lastLine}`;
  };

export const holds =
  (path: string, pattern: RegExp): Judge =>
  (box) =>
    existsSync(box.path(path)) && pattern.test(box.read(path)) ? undefined : `${path} does not match ${pattern}`;

export const lacks =
  (path: string, pattern: RegExp): Judge =>
  (box) =>
    existsSync(box.path(path)) && !pattern.test(box.read(path)) ? undefined : `${path} is gone or has ${pattern}`;

export const isGone =
  (path: string): Judge =>
  (box) =>
    existsSync(box.path(path)) ? `${path} is still there` : undefined;

/** Gives the program other input than the agent saw, so that printing the expected line is not enough. */
export const withFile =
  (path: string, content: string): Judge =>
  (box) =>
    void box.write(path, content);

/** A question: the answer has to match, and the files have to stay as they were. */
export function question(task: Omit<Task, "judges">, answer: RegExp): Task {
  const answers: Judge = (_box, said) => (answer.test(said) ? undefined : `the answer does not match ${answer}`);
  const unchanged = Object.entries(task.files ?? {}).map(
    ([path, content]): Judge =>
      (box) =>
        existsSync(box.path(path)) && box.read(path) === content ? undefined : `${path} was changed`,
  );
  return { ...task, judges: [answers, ...unchanged] };
}
