// Flags that several commands share, and the readers of their values.
import { parseArgs } from "node:util";
import { EXIT, UsageError } from "../platform/errors.ts";
import { type Flags, repeated, toggle, valued } from "./command.ts";

export const configOption = { config: valued("FILE", "a config file over the others") };
export const jsonOption = { json: toggle("print the result as JSON") };
export const allowOption = {
  allow: repeated("RULE", 'allow without asking, such as write or "shell__run(npm test *)"'),
};
export const sandboxOption = { sandbox: toggle("confine commands to the project, and run them without asking") };
export const modelOptions = {
  model: valued("[PROVIDER/]NAME", "the model"),
  "base-url": valued("URL", "its address; alone, an OpenAI-compatible server with no key"),
};
export const limitOptions = {
  "max-steps": valued("N", "stop after this many steps"),
  "max-minutes": valued("N", "stop after this many minutes"),
  "max-tokens": valued("N", "stop after this many tokens"),
};
export const resumeOptions = {
  continue: { ...toggle("go on with this project's latest session"), short: "c" },
  resume: valued("ID", "go on with that session"),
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
