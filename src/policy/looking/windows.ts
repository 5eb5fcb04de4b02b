// What PowerShell's and cmd's own commands read. They expand wildcards themselves, and follow junctions.
import { HERE, type Reader, type Reading } from "./options.ts";
import { ripgrep } from "./posix.ts";
import type { Word } from "./words.ts";

const NOTHING: Reading = { paths: [], others: [], depth: "none" };
/** Others, such as Directory and Parent, lead to more files. */
const PROPERTIES = /^((name|fullname|length|lastwritetime|mode|line|linenumber|path|filename|count),?)+$/i;

const reading = (paths: Word[], depth: Reading["depth"], others: Word[] = []): Reading => ({
  paths,
  others,
  depth,
  followsLinks: true,
});

interface Parameters {
  given: Set<string>;
  /** By the parameter's name; those without one are under "". */
  values(...names: string[]): Word[];
}

/** `known` is a list of names in lower case. One that takes a value ends in a colon. */
function cmdlet(known: string, read: (parameters: Parameters, isPiped: boolean) => Reading | undefined): Reader {
  const names = known.split(" ");
  return (args, isPiped) => {
    const given = new Set<string>();
    const found: [name: string, word: Word][] = [];
    const rest = [...args];
    for (let word = rest.shift(); word; word = rest.shift()) {
      const name = word.value.startsWith("-") ? word.value.slice(1).toLowerCase() : "";
      const value = names.includes(`${name}:`) ? rest.shift() : name ? undefined : word;
      if (value ? value.value.startsWith("-") : !names.includes(name)) return undefined;
      given.add(name);
      if (value) found.push([name, value]);
    }
    const values = (...wanted: string[]): Word[] =>
      found.flatMap(([name, word]) => (wanted.includes(name) ? word : []));
    return read({ given, values }, isPiped);
  };
}

/** In a pipe, these would open whatever paths the command before them prints. */
const firstInPipe =
  (read: (parameters: Parameters) => Reading | undefined) => (parameters: Parameters, isPiped: boolean) =>
    isPiped ? undefined : read(parameters);

const PATHS = ["", "path", "literalpath"];
const COMMON = "path: literalpath: erroraction:";

const listing = cmdlet(
  `${COMMON} filter: include: exclude: depth: recurse force file directory name`,
  firstInPipe(({ given, values }) => {
    const paths = values(...PATHS);
    // A filter may hold folders, and so may a second word without a name, which is one.
    const hasFolders = values("filter", "include").some(({ value }) => /[\\/]|\.\./.test(value));
    if (hasFolders || paths.length > 1) return undefined;
    return reading(paths.length > 0 ? paths : [HERE], given.has("recurse") || given.has("depth") ? "all" : "entries");
  }),
);
const content = cmdlet(
  `${COMMON} totalcount: head: first: tail: last: encoding: raw`,
  firstInPipe(({ values }) => reading(values(...PATHS), "none")),
);
const item = cmdlet(
  `${COMMON} pathtype: force`,
  firstInPipe(({ values }) => reading(values(...PATHS), "none")),
);
const search = cmdlet(
  `${COMMON} pattern: context: encoding: simplematch casesensitive list notmatch allmatches quiet`,
  ({ given, values }) =>
    reading([...values("").slice(given.has("pattern") ? 0 : 1), ...values("path", "literalpath")], "none"),
);
const filter = cmdlet(
  "first: last: skip: property: expandproperty: unique descending line word character autosize",
  ({ values }) =>
    values("", "property", "expandproperty").every(({ value }) => PROPERTIES.test(value)) ? NOTHING : undefined,
);
const noArguments: Reader = (args) => (args.length === 0 ? NOTHING : undefined);

/** A command whose switches start with a slash. */
function switched(known: RegExp, read: (operands: Word[], switches: string[]) => Reading | undefined): Reader {
  return (args) => {
    const switches = args.map(({ value }) => value.toLowerCase()).filter((value) => value.startsWith("/"));
    const operands = args.filter(({ value }) => !value.startsWith("/"));
    const isPlain = operands.every(({ value }) => !/^-|\//.test(value));
    return isPlain && switches.every((value) => known.test(value)) ? read(operands, switches) : undefined;
  };
}

const findstr = switched(/^\/([beilmnprsvx]|c:.+)$/, (operands, switches) => {
  const paths = operands.slice(switches.some((value) => value.startsWith("/c:")) ? 0 : 1);
  return reading(paths, switches.includes("/s") ? "all" : "none");
});

/** The programs that must be found on PATH. All other names here are the shell's own. */
export const WINDOWS_PROGRAMS: Record<string, Reader> = { findstr, rg: ripgrep };

const named = (names: string, reader: Reader): Record<string, Reader> =>
  Object.fromEntries(names.split(" ").map((name) => [name, reader]));

/** PowerShell on Linux lacks the aliases that are Unix programs there. */
const onWindows = (aliases: string): string => (process.platform === "win32" ? ` ${aliases}` : "");

export const POWERSHELL_COMMANDS: Record<string, Reader> = {
  ...named(`get-childitem gci dir${onWindows("ls")}`, listing),
  ...named(`get-content gc type${onWindows("cat")}`, content),
  ...named("get-item gi test-path", item),
  ...named("select-string sls", search),
  ...named(`select-object select measure-object measure sort-object${onWindows("sort")}`, filter),
  ...named("format-table ft format-list fl out-string", filter),
  ...named("get-location gl pwd", noArguments),
  ...named("write-output write-host echo", () => NOTHING),
};

export const CMD_COMMANDS: Record<string, Reader> = {
  dir: switched(/^\/([bsw]|a(:?-?[dh])?|o(:?-?[nsde])?)$/, (paths, switches) =>
    reading(paths.length > 0 ? paths : [HERE], switches.includes("/s") ? "all" : "entries"),
  ),
  type: switched(/^$/, (paths) => reading(paths, "none")),
  echo: () => NOTHING,
};
