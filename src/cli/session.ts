import { UsageError } from "../platform/errors.ts";
import { defineCommand, type Input, valued } from "./command.ts";
import { settleProject } from "./double-click.ts";
import { allowOption, configOption, modelOptions, resumeOptions, sandboxOption } from "./options.ts";
import { setupFromFlags } from "./setup.ts";

const flags = {
  ...resumeOptions,
  resume: valued("[ID]", "session --resume"),
  ...modelOptions,
  ...allowOption,
  ...sandboxOption,
  ...configOption,
};

export const command = defineCommand({
  details: "session: details",
  flags,
  // An empty id asks for the picker.
  prepare: (args) =>
    args.map((arg, index) => (arg === "--resume" && (args[index + 1] ?? "-").startsWith("-") ? "--resume=" : arg)),
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  requireTerminal();
  const words = await settleProject(positionals);
  return (await loadTerminal()).runTerminal({
    loadSetup: () => setupFromFlags(values),
    prompt: words.join(" "),
    resume: values.resume ?? (values.continue || undefined),
  });
}

export function requireTerminal(): void {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb") {
    throw new UsageError("cli.needs_terminal");
  }
}

export async function loadTerminal() {
  // React's development build is several times slower, and keeps a record of every frame.
  const { NODE_ENV } = process.env;
  Object.assign(process.env, { NODE_ENV: "production" });
  const terminal = await import("../tui/index.ts");
  if (NODE_ENV === undefined) Reflect.deleteProperty(process.env, "NODE_ENV");
  else Object.assign(process.env, { NODE_ENV });
  return terminal;
}
