// Flags that several commands share, and the readers of their values.
import { parseArgs } from "node:util";
import { EXIT, UsageError } from "../platform/errors.ts";
import { type Flags, repeated, toggle, valued } from "./command.ts";

export const configOption = { config: valued("FILE", "--config") };
export const jsonOption = { json: toggle("--json") };
export const allowOption = {
  allow: repeated("RULE", "--allow"),
};
export const sandboxOption = { sandbox: toggle("--sandbox") };
export const modelOptions = {
  model: valued("[PROVIDER/]NAME", "--model"),
  "base-url": valued("URL", "--base-url"),
};
export const limitOptions = {
  "max-steps": valued("N", "--max-steps"),
  "max-minutes": valued("N", "--max-minutes"),
  "max-tokens": valued("N", "--max-tokens"),
};
export const resumeOptions = {
  continue: { ...toggle("--continue"), short: "c" },
  resume: valued("ID", "--resume"),
};

/** For a script outside the program, which writes its own `usage`. A command declares itself instead. */
export function parseCommand<const F extends Flags>(args: string[], usage: string, flags: F) {
  if (!args.includes("--help")) return parseArgs({ args, options: flags, allowPositionals: true });
  console.log(usage);
  process.exit(EXIT.done);
}

export function positiveNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new UsageError("cli.not_positive", { flag, given: text });
}

/** Reads `--limit`, as a whole number that a database takes. */
export function rowLimit(text: string | undefined): number | undefined {
  const limit = positiveNumber("limit", text);
  return limit && Math.min(Math.ceil(limit), Number.MAX_SAFE_INTEGER);
}

/** Reads `--check` and `--retries`, which `run` and `work` share. */
export function checkFlags({ check, retries }: { check?: string; retries?: string }, mostRetries?: number) {
  if (
    retries !== undefined &&
    !(/^\d+$/.test(retries) && Number(retries) <= (mostRetries ?? Number.MAX_SAFE_INTEGER))
  ) {
    throw new UsageError("cli.bad_retries", { given: retries, most: mostRetries });
  }
  if (check?.trim() === "") throw new UsageError("cli.empty_check");
  return { check, retries: retries === undefined ? undefined : Number(retries) };
}
