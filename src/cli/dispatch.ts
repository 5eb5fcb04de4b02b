// Finds the command that the arguments name, parses them as it declares, and runs it.
import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { EXIT, messageOf, UsageError } from "../platform/errors.ts";
import { type Command, type Entry, type Flags, type Group, type Input, Misuse } from "./command.ts";

const HELP_FLAG = { help: { type: "boolean", short: "h" } } as const;

export function findEntry(entries: Entry[], word: string): Entry | undefined {
  return entries.find(({ name, aliases }) => name === word || aliases?.includes(word));
}

/** Returns the exit code. `parent` is the words that stand before the command's name. */
export async function dispatch(entry: Entry, args: string[], parent = "deskhand"): Promise<number> {
  const path = `${parent} ${entry.name}`.trim();
  const declared = await entry.load();
  const help = async () => (await import("./help.ts")).helpOf(path, entry, declared);
  const showHelp = async () => {
    console.log(await help());
    return EXIT.done;
  };
  try {
    if ("subcommands" in declared) {
      const chosen = await choose(path, declared, args);
      return await (chosen ? dispatch(chosen.entry, chosen.args, path) : showHelp());
    }
    const input = parse(declared.prepare?.(args) ?? args, declared.flags);
    if (input.values.help) return await showHelp();
    checkCount(path, entry.positionals ?? [], declared, input.positionals);
    return await declared.run(input);
  } catch (error) {
    throw error instanceof Misuse ? new UsageError("cli.with_help", { fault: error, help: await help() }) : error;
  }
}

function parse(args: string[], flags: Flags): Input<Flags> {
  try {
    const options: ParseArgsOptionsConfig = { ...flags, ...HELP_FLAG };
    const { values, positionals, tokens } = parseArgs({ args, options, allowPositionals: true, tokens: true });
    const typed = tokens.flatMap((token) =>
      token.kind === "option" && token.value !== undefined ? [{ name: token.name, value: token.value }] : [],
    );
    return { values: values as Input<Flags>["values"], positionals, typed };
  } catch (error) {
    throw new Misuse("cli.bad_flag", { reason: messageOf(error) });
  }
}

function checkCount(path: string, declared: string[], command: Command, given: string[]): void {
  const missing = declared.filter((name) => !name.startsWith("["))[given.length];
  const extra = declared.some((name) => name.includes("...")) ? undefined : given[declared.length];
  if (missing === undefined && extra === undefined) return;
  if (command.miscounted) throw command.miscounted(given);
  if (missing) throw new Misuse("cli.missing_argument", { command: path, name: missing.replace("...", "") });
  if (!command.ignoresPositionals) throw new Misuse("cli.extra_argument", { command: path, word: String(extra) });
  console.error(`warning: "${path}" takes no arguments, and ignores those that were given.`);
}

/** The subcommand and the arguments that are left for it, or nothing where the group's own help is asked for. */
async function choose(
  path: string,
  group: Group,
  args: string[],
): Promise<{ entry: Entry; args: string[] } | undefined> {
  const at = await indexOfName(group, args);
  if (at < 0 ? args.some((arg) => arg === "--help" || arg === "-h") : args[at] === "help") return undefined;
  const name = args[at] ?? group.default;
  if (name === undefined) throw new Misuse("cli.missing_argument", { command: path, name: "COMMAND" });
  const entry = findEntry(group.subcommands, name);
  if (!entry) throw new Misuse("cli.no_such_command", { command: `${path} ${name}`.replace(/^deskhand /, "") });
  return { entry, args: args.filter((_, index) => index !== at) };
}

/** Flags may stand before the subcommand's name. Only the subcommands' declarations tell their values from it. */
async function indexOfName({ subcommands }: Group, args: string[]): Promise<number> {
  const firstWord = args.findIndex((arg) => !arg.startsWith("-"));
  if (firstWord <= 0) return firstWord;
  const loaded = await Promise.all(subcommands.map((entry) => entry.load()));
  const options: Flags = Object.assign({}, ...loaded.map((command) => ("flags" in command ? command.flags : {})));
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  return tokens.find((token) => token.kind === "positional")?.index ?? -1;
}
