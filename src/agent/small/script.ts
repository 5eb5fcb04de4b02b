// Asked for a script, a small model writes the files that the script should make, or runs a script that is not there.
// So the script gets a name, and writing and running it are the model's first two steps.
import { whereIs } from "../../platform/programs.ts";
import { asksForScript, asksToRename, filesNamedIn, pathsIn } from "./request.ts";

export interface Script {
  path: string;
  command: string;
  /** What the model is told beside the task. */
  advice: string;
  /** The files that the request names, and that are not there yet. */
  makes: string[];
  /** Where those begin a series: the name that a count from too low would give. */
  beforeFirst?: string;
}

const LANGUAGES = [
  {
    language: "Python",
    ending: ".py",
    words: /python/i,
    programs: process.platform === "win32" ? ["py", "python"] : ["python3", "python"],
  },
  { language: "JavaScript", ending: ".js", words: /javascript|\bnode/i, programs: ["node"] },
  { language: "bash", ending: ".sh", words: /\b(bash|shell)\b/i, programs: ["bash"] },
];
/** Unlike an address, a version or "e.g". */
const FILE_NAME = /^[\w/-]{2,}\.(?!com$|org$|net$|cn$|js$)[a-z]\w{1,3}$/i;
const OTHER_LANGUAGES = /powershell|batch|perl|ruby|typescript|sql|批处理|\.(ps1|bat|cmd|pl|rb|ts)\b/i;

/** The new script that a request asks for. `files` are the project's. */
export function wantedScript(request: string, files: readonly string[]): Script | undefined {
  if (!asksForScript(request) || OTHER_LANGUAGES.test(request)) return undefined;
  const named = pathsIn(request).filter((path) => LANGUAGES.some(({ ending }) => path.endsWith(ending)));
  const [name] = named;
  const makes = pathsIn(request).filter((path) => FILE_NAME.test(path) && filesNamedIn(path, files).length === 0);
  const { advice: series, beforeFirst } = seriesIn(makes);
  const inPlace = asksToRename(request)
    ? " Each file stays in its folder, so put the folder before the new name too."
    : "";
  const asked = LANGUAGES.filter(({ ending, words }) => (name ? name.endsWith(ending) : words.test(request)));
  for (const { language, ending, programs } of asked.length > 0 ? asked : LANGUAGES) {
    const program = programs.find((candidate) => whereIs(candidate));
    const path = name ?? `script${ending}`;
    const advice = `The script is ${path}, in ${language}. Keep it short, without functions.${series}${inPlace}`;
    if (program)
      return named.length > 1 || files.includes(path)
        ? undefined
        : { path, advice, makes, beforeFirst, command: `${program} ${path}` };
  }
  return undefined;
}

/** A small model does not see that two names which differ by one stand for a series. */
function seriesIn([first = "", second = ""]: string[]): { advice: string; beforeFirst?: string } {
  for (const { 0: digits, index } of first.matchAll(/\d+/g)) {
    const start = Number(digits);
    const nameOf = (count: number): string =>
      first.slice(0, index) + String(count).padStart(digits.length, "0") + first.slice(index + digits.length);
    if (nameOf(start + 1) !== second) continue;
    const padding = digits.length > 1 ? `, padded with zeros to ${digits.length} digits` : "";
    return {
      advice: ` The ${digits} in the names is a counter that starts at ${start}${padding}.`,
      beforeFirst: nameOf(start - 1),
    };
  }
  return { advice: "" };
}
