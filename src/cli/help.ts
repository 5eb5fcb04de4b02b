// Lays out help from what the commands declare.
import type { Command, Entry, Flag, Group } from "./command.ts";

const WIDTH = 120;

/** `path` is the words that name the command, such as "deskhand task add". */
export function helpOf(
  path: string,
  { positionals = [], summary }: Omit<Entry, "name" | "load">,
  declared: Command | Group,
): string {
  const about = [summary && `${summary[0]?.toUpperCase()}${summary.slice(1)}.`, declared.details];
  if ("subcommands" in declared) {
    const usage = `Usage: ${path} ${declared.default ? "[COMMAND]" : "COMMAND"}`;
    const rows = commandRows(declared.subcommands, declared.default);
    return paragraphs([usage, ...about, table(rows), "Each takes --help."]);
  }
  const rows = Object.entries(declared.flags).flatMap(([name, flag]) => flagRows(name, flag));
  const usage = ["Usage:", path, ...positionals, ...(rows.length > 0 ? ["[options]"] : [])].join(" ");
  return paragraphs([usage, ...about, table(rows)]);
}

/** The help of the program itself, where each section is a paragraph of commands. */
export function overviewOf(sections: Entry[][]): string {
  const rows = sections.map((entries) =>
    commandRows(entries).map(([call, summary]): Row => [`deskhand ${call}`, summary]),
  );
  return paragraphs([
    "Deskhand, a coding agent with hands.",
    ...rows.map((section) => table(section, rows.flat())),
    "Each command takes --help. Exit codes: 0 done, 1 failed, 2 wrong usage or config, 3 a limit, 130 stopped.",
  ]);
}

type Row = [term: string, meaning: string];

function commandRows(entries: Entry[], defaultName?: string): Row[] {
  return entries.flatMap(({ name, positionals = [], summary }): Row[] => {
    const call = [name, ...positionals].join(" ").trim();
    return summary ? [[call, name === defaultName ? `${summary} (the default)` : summary]] : [];
  });
}

function flagRows(name: string, { short, value, multiple, help }: Flag): Row[] {
  const term = [short && `-${short},`, `--${name}`, value].filter(Boolean).join(" ");
  return help ? [[term, multiple ? `${help}; repeatable` : help]] : [];
}

function table(rows: Row[], alignedWith = rows): string {
  const column = Math.max(0, ...alignedWith.map(([term]) => term.length)) + 5;
  const lineOfWords = new RegExp(`\\S.{0,${WIDTH - column - 1}}(?= |$)`, "g");
  const wrap = (text: string) => (text.match(lineOfWords) ?? []).join(`\n${" ".repeat(column)}`);
  return rows.map(([term, meaning]) => `  ${term}`.padEnd(column) + wrap(meaning)).join("\n");
}

function paragraphs(texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}
