import type { Word } from "./words.ts";

/** What a command would read. */
export interface Reading {
  /** Files and folders that it opens. */
  paths: Word[];
  /** Words that are not meant as paths. One that names a file all the same must be readable. */
  others: Word[];
  /** How far it looks into a folder. */
  depth: "none" | "entries" | "all";
  /** It passes over names that start with a dot. */
  skipsDotFiles?: boolean;
  /** It follows the links that it finds in a folder. */
  followsLinks?: boolean;
}

/** Gives nothing where the arguments are not known to only look. */
export type Reader = (args: Word[], isPiped: boolean) => Reading | undefined;

export const HERE: Word = { value: ".", isGlob: false };

export interface Parsed {
  /** Each option that was given, with its dashes. */
  given: Set<string>;
  values: Word[];
  operands: Word[];
}

/**
 * Splits arguments as getopt does, or gives nothing at an option that `known` lacks. `known` is a list such as
 * "-abc -n: --all --lines: --color=": a colon marks an option with a value, and "=" one whose value may be attached.
 */
export function parseOptions(args: Word[], known: string): Parsed | undefined {
  const marks = optionMarks(known);
  const parsed: Parsed = { given: new Set(), values: [], operands: [] };
  const rest = [...args];
  for (let word = rest.shift(); word; word = rest.shift()) {
    if (word.value === "--") return { ...parsed, operands: [...parsed.operands, ...rest] };
    if (!/^-./.test(word.value)) {
      parsed.operands.push(word);
      continue;
    }
    const found = word.value.startsWith("--") ? longOption(word.value, marks) : shortOptions(word.value, marks);
    // Where a glob matches several files, all but the first would become arguments of their own.
    if (!found || (word.isGlob && !/^--[\w-]+=/.test(word.value))) return undefined;
    for (const name of found.names) parsed.given.add(name);
    if (!found.takesNext) continue;
    const value = rest.shift();
    // If the program did not take it as a value after all, a word with a dash would be an option that nobody looked at.
    if (!value || value.isGlob || value.value.startsWith("-")) return undefined;
    parsed.values.push(value);
  }
  return parsed;
}

type Marks = Map<string, string>;
type Found = { names: string[]; takesNext: boolean } | undefined;

function optionMarks(known: string): Marks {
  const marks: Marks = new Map();
  for (const [, dashes, name = "", mark = ""] of known.matchAll(/(--?)([\w-]+)([:=]?)/g)) {
    for (const each of dashes === "--" ? [name] : name) marks.set(dashes + each, mark);
  }
  return marks;
}

function longOption(text: string, marks: Marks): Found {
  const [name = "", value] = text.split("=");
  const mark = marks.get(name);
  if (mark === undefined || (mark === "" && value !== undefined)) return undefined;
  return { names: [name], takesNext: mark === ":" && value === undefined };
}

function shortOptions(text: string, marks: Marks): Found {
  const names: string[] = [];
  for (const [index, letter] of [...text.slice(1)].entries()) {
    const mark = marks.get(`-${letter}`);
    if (mark === undefined) return undefined;
    names.push(`-${letter}`);
    if (mark) return { names, takesNext: mark === ":" && index === text.length - 2 };
  }
  return { names, takesNext: false };
}
