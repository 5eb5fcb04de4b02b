import { stripVTControlCharacters } from "node:util";
import { childEnvironment } from "../config/child-environment.ts";
import type { Setup } from "../config/load.ts";
import { Secrets } from "../gui/guards/secrets.ts";
import { cutOutput } from "../platform/output.ts";
import { runShell } from "../platform/run-shell.ts";
import { findShell } from "../platform/shell.ts";
import { printable } from "../platform/text.ts";

const LIMIT_MINUTES = 30;
const SHOWN_CHARACTERS = 6000;

export interface CommandResult {
  passed: boolean;
  /** The two ends of what it printed, as plain text that a model may read, and how it failed. */
  output: string;
}

/** Runs the user's setup or check in the project, and leaves nothing of it running. Rejects when aborted. */
export async function runCommand(
  line: string,
  { project, home, configFile, config }: Setup,
  signal: AbortSignal,
  isConfined = config.shell.sandbox,
): Promise<CommandResult> {
  // A check runs the code that the model wrote, so it must not be a way out of the sandbox.
  const policy = { project, home, configFile, permissions: config.permissions, mode: "ask" as const };
  const confinement = isConfined ? await (await import("../policy/confinement.ts")).confinementOf(policy) : undefined;
  const result = await runShell(findShell(config.shell.program), line, {
    cwd: project,
    confinement,
    // Test runners take CI to mean: run once, and do not watch.
    env: { CI: "1", ...childEnvironment(config) },
    timeoutMs: LIMIT_MINUTES * 60_000,
    signal,
  });
  // The command does not inherit the secrets, but may have read one from a file such as .env.
  const secrets = new Secrets();
  secrets.learn(config.gui);
  const plain = printable(secrets.redact(stripVTControlCharacters(result.output)));
  const output = cutOutput(plain.trim(), SHOWN_CHARACTERS);
  if (result.code === 0 && !result.timedOut) return { passed: true, output };
  const exit = result.signal ? `ended by ${result.signal}` : `exit code ${result.code}`;
  const ending = result.timedOut ? `stopped after ${LIMIT_MINUTES} minutes` : exit;
  return { passed: false, output: `${output}\n[${ending}]`.trim() };
}
