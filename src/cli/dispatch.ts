// Finds the command that the arguments name, parses them as it declares, and runs it.

import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { sentence } from "../messages/index.ts";
import { codeOf, EXIT, messageOf, UsageError } from "../platform/errors.ts";
import { type Command, type Entry, type Flags, type Group, type Input, Misuse } from "./command.ts";
import { printWarning } from "./print.ts";

const HELP_FLAG = { help: { type: "boolean", short: "h" } } as const;

export function findEntry(entries: Entry[], word: string): Entry | undefined {
  return entries.find(({ name, aliases }) => name === word || aliases?.includes(word));
}

/** Where a command stands among the others. */
interface Place {
  /** What is typed to start the program. */
  program: string;
  /** The names of the groups that hold it. */
  groups: string[];
  siblings: Entry[];
}

/** Returns the exit code. */
export async function dispatch(entry: Entry, args: string[], place: Partial<Place> = {}): Promise<number> {
  const { program = "deskhand", groups = [], siblings = [] } = place;
  const names = [...groups, entry.name];
  const name = names.join(" ");
  const declared = await entry.load();
  const help = async (stream: "stdout" | "stderr") =>
    (await import("./help.ts")).helpOf(`${program} ${name}`.trim(), entry, declared, stream);
  const showHelp = async () => {
    console.log(await help("stdout"));
    return EXIT.done;
  };
  try {
    if ("subcommands" in declared) {
      const chosen = await choose(name, declared, args);
      if (!chosen) return await showHelp();
      return await dispatch(chosen.entry, chosen.args, { program, groups: names, siblings: declared.subcommands });
    }
    const input = await parse(name, declared.prepare?.(args) ?? args, declared.flags, siblings);
    if (input.values.help) return await showHelp();
    checkCount(name, entry.positionals ?? [], declared, input.positionals);
    return await declared.run(input);
  } catch (error) {
    throw error instanceof Misuse
      ? new UsageError("cli.with_help", { fault: error, help: await help("stderr") })
      : error;
  }
}

async function parse(command: string, args: string[], flags: Flags, siblings: Entry[]): Promise<Input<Flags>> {
  const options: ParseArgsOptionsConfig = { ...flags, ...HELP_FLAG };
  try {
    const { values, positionals, tokens } = parseArgs({ args, options, allowPositionals: true, tokens: true });
    const typed = tokens.flatMap((token) =>
      token.kind === "option" && token.value !== undefined ? [{ name: token.name, value: token.value }] : [],
    );
    return { values: values as Input<Flags>["values"], positionals, typed };
  } catch (error) {
    const ofSiblings = await flagsOf(siblings);
    const given = Object.keys(parseArgs({ args, options, strict: false }).values);
    const flag = given.find((name) => !Object.hasOwn(options, name) && Object.hasOwn(ofSiblings, name));
    if (flag) throw new Misuse("cli.misplaced_flag", { command, flag });
    throw new Misuse("cli.bad_flag", faultOfFlag(error));
  }
}

/** Node names the flag only in its message, which is English. */
function faultOfFlag(error: unknown) {
  const said = messageOf(error);
  const flag = /'(?:-\w, )?(-[^' ]*)/.exec(said)?.[1] ?? "";
  if (codeOf(error) === "ERR_PARSE_ARGS_UNKNOWN_OPTION") return { said, flag, kind: "unknown" } as const;
  return { said, flag, kind: said.includes("does not take") ? "takes_no_value" : "needs_value" } as const;
}

async function flagsOf(entries: Entry[]): Promise<Flags> {
  const loaded = await Promise.all(entries.map((entry) => entry.load()));
  return Object.assign({}, ...loaded.map((declared) => ("flags" in declared ? declared.flags : {})));
}

function checkCount(name: string, declared: string[], command: Command, given: string[]): void {
  const missing = declared.filter((word) => !word.startsWith("["))[given.length];
  const extra = declared.some((word) => word.includes("...")) ? undefined : given[declared.length];
  if (missing === undefined && extra === undefined) return;
  if (command.miscounted) throw command.miscounted(given);
  if (missing) throw new Misuse("cli.missing_argument", { command: name, name: missing.replace("...", "") });
  if (!command.ignoresPositionals) throw new Misuse("cli.extra_argument", { command: name, word: String(extra) });
  printWarning(sentence("cli.ignored_arguments", { command: name }));
}

/** The subcommand and the arguments that are left for it, or nothing where the group's own help is asked for. */
async function choose(
  groupName: string,
  group: Group,
  args: string[],
): Promise<{ entry: Entry; args: string[] } | undefined> {
  const at = await indexOfName(group, args);
  if (at < 0 ? args.some((arg) => arg === "--help" || arg === "-h") : args[at] === "help") return undefined;
  const name = args[at] ?? group.default;
  if (name === undefined) throw new Misuse("cli.missing_argument", { command: groupName, name: "COMMAND" });
  const entry = findEntry(group.subcommands, name);
  if (!entry) throw new Misuse("cli.no_such_command", { command: `${groupName} ${name}` });
  return { entry, args: args.filter((_, index) => index !== at) };
}

/** Flags may stand before the subcommand's name. Only the subcommands' declarations tell their values from it. */
async function indexOfName({ subcommands }: Group, args: string[]): Promise<number> {
  const firstWord = args.findIndex((arg) => !arg.startsWith("-"));
  if (firstWord <= 0) return firstWord;
  const options = await flagsOf(subcommands);
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  return tokens.find((token) => token.kind === "positional")?.index ?? -1;
}
