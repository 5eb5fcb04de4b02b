import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Setup } from "../config/load.ts";
import { withoutModelKey } from "../model/endpoint.ts";
import { invocation, UNATTENDED_ENV } from "../platform/invocation.ts";
import { cutMiddle } from "../platform/output.ts";
import { spawnTree } from "../platform/processes.ts";
import { findShell } from "../platform/shell.ts";
import { decodeText, printable } from "../platform/text.ts";

const LIMIT_MINUTES = 30;
const END_BYTES = 16_000;
const SHOWN_CHARACTERS = 6000;
/** How long output may still arrive after the exit. A process that left the tree can hold the pipe open for ever. */
const DRAIN_MS = 1000;

export interface CommandResult {
  passed: boolean;
  /** The two ends of what it printed, and how it failed. */
  output: string;
}

/** Runs the user's setup or check in the project, and leaves nothing of it running. Rejects when aborted. */
export async function runCommand(
  line: string,
  { project, config }: Setup,
  signal: AbortSignal,
): Promise<CommandResult> {
  const shell = findShell(config.shell.program);
  const { args, verbatim } = invocation(shell, line);
  const { child, kill } = await spawnTree(shell.path, args, {
    cwd: project,
    // Test runners take CI to mean: run once, and do not watch.
    env: { CI: "1", ...withoutModelKey(process.env, config.model), ...UNATTENDED_ENV },
    stdio: ["ignore", "pipe", "pipe"],
    windowsVerbatimArguments: verbatim,
  });
  let kept = Buffer.alloc(0);
  const keep = (chunk: Buffer): void => {
    kept = Buffer.concat([kept, chunk]);
    if (kept.length <= 2 * END_BYTES) return;
    const afterLine = (from: number): number => kept.subarray(0, from + 1000).indexOf("\n", from) + 1 || from;
    kept = Buffer.concat([
      kept.subarray(0, afterLine(END_BYTES / 2)),
      kept.subarray(afterLine(kept.length - END_BYTES)),
    ]);
  };
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", keep);
  const closed = once(child, "close");
  const limit = AbortSignal.timeout(LIMIT_MINUTES * 60_000);
  const [code] = await once(child, "exit", { signal: AbortSignal.any([signal, limit]) }).catch(() => []);
  if (!signal.aborted) await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  kill();
  signal.throwIfAborted();
  const ending = limit.aborted ? `stopped after ${LIMIT_MINUTES} minutes` : `exit code ${code}`;
  const output = cutMiddle(printable(decodeText(kept)).trim(), SHOWN_CHARACTERS);
  return { passed: code === 0, output: code === 0 ? output : `${output}\n[${ending}]`.trim() };
}
