// What the usual Unix programs read.
import { HERE, type Parsed, parseOptions, type Reader, type Reading } from "./options.ts";
import type { Word } from "./words.ts";

type Shape = (parsed: Parsed, isPiped: boolean) => Partial<Reading> | undefined;

/** By default, a program opens the files that its operands name. */
function program(known: string, shape: Shape = () => ({})): Reader {
  return (args, isPiped) => {
    const parsed = parseOptions(args, known);
    const shaped = parsed && shape(parsed, isPiped);
    return shaped && { paths: parsed.operands, others: parsed.values, depth: "none", ...shaped };
  };
}

const has = ({ given }: Parsed, names: string): boolean => names.split(" ").some((name) => given.has(name));
const orHere = (paths: Word[]): Word[] => (paths.length > 0 ? paths : [HERE]);
const opensNothing: Shape = ({ operands }) => (operands.some(({ isGlob }) => isGlob) ? undefined : { paths: [] });
const wholeTree: Shape = ({ operands }) => ({ paths: orHere(operands), depth: "all" });

/** The first operand is the pattern, unless an option has given one. */
function search(parsed: Parsed, isDeep: boolean, isPiped: boolean): Partial<Reading> | undefined {
  const patterns = has(parsed, "-e --regexp --files") ? 0 : 1;
  if (parsed.operands.slice(0, patterns).some(({ isGlob }) => isGlob)) return undefined;
  const paths = parsed.operands.slice(patterns);
  return isDeep ? { paths: isPiped ? paths : orHere(paths), depth: "all" } : { paths };
}

const tree = program("-adfFhis -IPL: --dirsfirst --gitignore --noreport", wholeTree);
const ends = program("-0123456789qv -nc: --lines: --bytes:");
const grep = program(
  `-123456789EFGPHhIiLlcnoqrsvwxaz -ABCem: --color= --colour= --count --extended-regexp --fixed-strings --ignore-case --include:
  --exclude: --exclude-dir: --files-with-matches --invert-match --line-number --max-count: --only-matching --quiet
  --recursive --regexp: --word-regexp --context: --after-context: --before-context: --with-filename --no-filename`,
  (parsed) => search(parsed, has(parsed, "-r --recursive"), false),
);

export const ripgrep = program(
  `-FHINPSUciloqsuvwxn -ABCMTegmt: --color: --context: --count --files --files-with-matches --fixed-strings --glob:
  --heading --hidden --iglob: --ignore-case --invert-match --line-number --max-count: --max-depth: --multiline
  --no-heading --no-ignore --only-matching --regexp: --smart-case --sort: --type: --type-not: --word-regexp`,
  (parsed, isPiped) => search(parsed, true, isPiped && !has(parsed, "--files")),
);

const FIND_ALONE = /^(-(a|and|o|or|not|empty|print0?|prune|ls|depth|executable|readable)|[!()])$/;
const FIND_VALUED = /^-(i?name|i?path|i?regex|type|maxdepth|mindepth|size|[acm](time|min)|perm|user)$/;

function find(args: Word[]): Reading | undefined {
  const firstTest = args.findIndex(({ value }) => /^[-!(),]/.test(value));
  const paths = firstTest < 0 ? args : args.slice(0, firstTest);
  const tests = args.slice(paths.length);
  for (let word = tests.shift(); word; word = tests.shift()) {
    if (FIND_ALONE.test(word.value)) continue;
    if (!FIND_VALUED.test(word.value) || tests.shift()?.isGlob !== false) return undefined;
  }
  return { paths: orHere(paths), others: [], depth: "all" };
}

const LINE_RANGES = /^((\d+|\$)(,(\+?\d+|\$))?[pq];?)+$/;

export const POSIX_PROGRAMS: Record<string, Reader> = {
  ls: program("-1AaCcdFfGghiklmnopRrSstUuvXx --all --almost-all --color= --group-directories-first", (parsed) => ({
    paths: orHere(parsed.operands),
    depth: has(parsed, "-R") ? "all" : has(parsed, "-d") ? "none" : "entries",
    skipsDotFiles: !has(parsed, "-a -A -f --all --almost-all"),
  })),
  cat: program("-AbEensTtuv --number"),
  head: ends,
  tail: ends,
  nl: program("-bw:"),
  wc: program("-clLmw --lines --words --bytes --chars"),
  sort: program("-bdfghMnrsuV -kt: --reverse --unique --numeric-sort"),
  // A second operand is a file that it writes.
  uniq: program("-cdiu --count", ({ operands }) => (operands.length === 0 ? {} : undefined)),
  cut: program("-s -bcdf:", () => ({ others: [] })),
  tr: program("-cds", opensNothing),
  sed: program("-nE", ({ operands: [script, ...paths] }) =>
    script && LINE_RANGES.test(script.value) ? { paths } : undefined,
  ),
  grep,
  egrep: grep,
  fgrep: grep,
  rg: ripgrep,
  find,
  // Unlike getopt, it takes the letters after one with a value as more options.
  tree: (args, isPiped) => (args.some(({ value }) => /^-\w*[IPL]./.test(value)) ? undefined : tree(args, isPiped)),
  du: program("-abchkms -d: --max-depth:", wholeTree),
  diff: program("-bBciNqruwy -U: --brief --unified=", () => ({ depth: "all", followsLinks: true })),
  cmp: program("-ls"),
  stat: program("-t -c: --format:"),
  file: program("-bi --mime --mime-type"),
  md5sum: program(""),
  sha256sum: program(""),
  pwd: program("-LP", opensNothing),
  echo: (args) => (args.some(({ isGlob }) => isGlob) ? undefined : { paths: [], others: [], depth: "none" }),
  true: program("", opensNothing),
  which: program("-a", ({ operands }) =>
    operands.every(({ value }) => /^[\w.+-]+$/.test(value)) ? { paths: [] } : undefined,
  ),
};
