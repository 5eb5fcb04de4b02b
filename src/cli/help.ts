// Lays out help from what the commands declare.
import { help as english, type HelpText } from "../messages/en/help.ts";
import { type Channel, translationOn } from "../messages/in-use.ts";
import { wrapToColumns } from "../platform/columns.ts";
import type { Command, Entry, Flag, Group } from "./command.ts";

const MOST_COLUMNS = 120;
/** With less room than this beside the terms, each meaning goes under its term. */
const LEAST_FOR_MEANINGS = 30;
const INDENT_UNDER_TERM = 6;

type Row = [term: string, meaning: string];

/** The words and the width of the stream on which help is shown. */
interface Page {
  say(text: HelpText): string;
  columns: number;
}

/** `path` is the words that name the command, such as "deskhand task add". */
export function helpOf(
  path: string,
  { positionals = [], summary }: Omit<Entry, "name" | "load">,
  declared: Command | Group,
  stream: Stream = "stdout",
): string {
  const page = pageFor(stream);
  const { say } = page;
  const about = [summary && say(["layout: sentence", say(summary)]), declared.details && say(declared.details)];
  const opening = (...words: string[]) =>
    [say(["layout: usage", [path, ...words].join(" ")]), ...about].map(
      (text) => text && wrapToColumns(text, page.columns),
    );
  if ("subcommands" in declared) {
    const rows = commandRows(page, declared.subcommands, declared.default);
    return paragraphs([...opening(declared.default ? "[COMMAND]" : "COMMAND"), table(page, rows), say("layout: each")]);
  }
  const rows = Object.entries(declared.flags).flatMap(([name, flag]) => flagRows(page, name, flag));
  const options = rows.length > 0 ? [say("layout: options")] : [];
  return paragraphs([...opening(...positionals, ...options), table(page, rows)]);
}

/** The help of the program itself, where each section is a paragraph of commands. */
export function overviewOf(sections: Entry[][]): string {
  const page = pageFor("stdout");
  const rows = sections.map((entries) =>
    commandRows(page, entries).map(([call, summary]): Row => [`deskhand ${call}`, summary]),
  );
  return paragraphs([
    page.say("layout: title"),
    ...rows.map((section) => table(page, section, rows.flat())),
    wrapToColumns(page.say("layout: ending"), page.columns),
  ]);
}

type Stream = Exclude<Channel, "screen">;

function pageFor(stream: Stream): Page {
  const book = translationOn(stream)?.help ?? english;
  const say = (text: HelpText): string =>
    typeof text === "string" ? book[text] : (book[text[0]] as (value: unknown) => string)(text[1]);
  const columns = Math.min(process[stream].columns || MOST_COLUMNS, MOST_COLUMNS);
  return { say, columns };
}

function commandRows({ say }: Page, entries: Entry[], defaultName?: string): Row[] {
  return entries.flatMap(({ name, positionals = [], summary }): Row[] => {
    const call = [name, ...positionals].join(" ").trim();
    return summary ? [[call, say(name === defaultName ? ["layout: default", say(summary)] : summary)]] : [];
  });
}

function flagRows({ say }: Page, name: string, { short, value, multiple, help }: Flag): Row[] {
  const term = [short && `-${short},`, `--${name}`, value].filter(Boolean).join(" ");
  return help ? [[term, say(multiple ? ["layout: repeatable", say(help)] : help)]] : [];
}

function table({ columns }: Page, rows: Row[], alignedWith = rows): string {
  const beside = Math.max(0, ...alignedWith.map(([term]) => term.length)) + 5;
  const isNarrow = columns - beside < LEAST_FOR_MEANINGS;
  const indent = isNarrow ? INDENT_UNDER_TERM : beside;
  const newLine = `\n${" ".repeat(indent)}`;
  const line = ([term, meaning]: Row) =>
    (isNarrow ? `  ${term}${newLine}` : `  ${term}`.padEnd(indent)) +
    wrapToColumns(meaning, columns - indent).replaceAll("\n", newLine);
  return rows.map(line).join("\n");
}

function paragraphs(texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}
