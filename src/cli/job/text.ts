// The parts of the output that this PC's jobs and the pool's have in common.
import { onStdout, tell } from "../../messages/telling.ts";
import type { Told } from "../../runs/told.ts";

/** Under `--json`, stdout has no language, and this changes nothing. */
export const toldOnStdout: Told = (text) => tell(text, "stdout");

export function listLines(lines: string[], total: number): string[] {
  if (lines.length === 0) return [onStdout("jobs.none")];
  return total > lines.length ? [...lines, onStdout("jobs.more", { count: total - lines.length })] : lines;
}

export function resultLines(result: string | undefined, runs: string[]): string[] {
  return [
    ...(result ? [onStdout("jobs.result", { detail: result })] : []),
    ...(runs.length > 0 ? [onStdout("jobs.runs"), ...runs] : []),
  ];
}
