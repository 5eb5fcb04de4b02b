import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { EXIT, Failure, messageOf, UsageError } from "../platform/errors.ts";
import { repeated, toggle, valued } from "./command.ts";

/** `--help` was given. The message is the usage, and it goes to stdout. */
export class HelpRequest extends Failure {
  override readonly exitCode: number = EXIT.done;
}

export const configOption = { config: valued("FILE", "a config file over the others") };
export const jsonOption = { json: toggle("print the result as JSON") };
export const allowOption = {
  allow: repeated("RULE", 'allow without asking, such as write or "shell__run(npm test *)"'),
};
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

type Parsed<T extends ParseArgsOptionsConfig> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

/** Parses a command's arguments. `--help` shows `usage`, and so does a wrong flag. */
export function parseCommand<const T extends ParseArgsOptionsConfig>(
  args: string[],
  usage: string,
  options: T,
): Parsed<T> {
  let parsed: ReturnType<typeof parseArgs>;
  try {
    parsed = parseArgs({
      args,
      options: { ...options, help: { type: "boolean", short: "h" } },
      allowPositionals: true,
    });
  } catch (error) {
    throw new UsageError(`${messageOf(error)}\n\n${usage}`);
  }
  if (parsed.values.help) throw new HelpRequest(usage);
  return parsed as Parsed<T>;
}

export function positiveNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new UsageError("cli.not_positive", { flag, given: text });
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
