// The looking around that begins a task, done for a small model. It goes through the tools, so the rules hold.
import { extname } from "node:path";
import { cutMiddle } from "../../platform/output.ts";
import type { OwnCall } from "./project-view.ts";
import { codeNamesIn, filesNamedIn, isNotText } from "./request.ts";

export const MOST_LISTED_FILES = 40;
/** About 20 seconds of reading for a 3B model on two cores. */
const MOST_FILE_BYTES = 5000;
/** A project this small is shown whole. */
const TINY_PROJECT_BYTES = 2500;
const MOST_SEARCH_CHARACTERS = 1200;
/** Such a file is shown only if it is named. */
const MAY_HOLD_KEYS = /(^|\/)\.|\.(pem|key)$/i;

export async function describeFiles(sizes: Map<string, number>, look: OwnCall): Promise<string> {
  if (sizes.size === 0) return "";
  if (sizes.size <= MOST_LISTED_FILES) {
    const files = [...sizes.keys()];
    return [`The project's files:`, ...files, ...endingsInBothCases(files)].join("\n");
  }
  return `The project's top folder:\n${cutMiddle((await look("files__list", {})) ?? "", MOST_SEARCH_CHARACTERS)}`;
}

/** A small model overlooks that an ending is also written in capitals, and its script then skips those files. */
function endingsInBothCases(files: string[]): string[] {
  const endings = new Set(files.map((file) => extname(file)));
  return [...endings]
    .filter((ending) => ending !== ending.toLowerCase() && endings.has(ending.toLowerCase()))
    .map((ending) => `Names end in both ${ending} and ${ending.toLowerCase()}: take both.`);
}

export interface Clues {
  request: string;
  /** What a failing check printed. */
  failure: string;
}

/** The text of the files that the task is most likely about, the likeliest last. */
export async function relevantFiles(sizes: Map<string, number>, clues: Clues, look: OwnCall): Promise<string[]> {
  const files = [...sizes.keys()];
  const plain = files.filter((file) => !MAY_HOLD_KEYS.test(file) && !isNotText(file));
  const isTiny = plain.reduce((sum, file) => sum + (sizes.get(file) ?? 0), 0) <= TINY_PROJECT_BYTES;
  const named = filesNamedIn(clues.request, files);
  const matches = isTiny ? "" : await searchForNames(clues.request, files, look);
  const likely = [...named, ...filesNamedIn(`${clues.failure}\n${matches}`, plain), ...(isTiny ? plain : [])];
  const shown: string[] = [];
  let room = MOST_FILE_BYTES;
  for (const path of new Set(likely)) {
    const size = sizes.get(path) ?? 0;
    // Of the files that the user did not name, only short ones are worth their time.
    if (size > (isTiny || named.includes(path) ? room : Math.min(room, MOST_FILE_BYTES / 3))) continue;
    const text = await look("files__read", { path });
    if (text === undefined) continue;
    shown.unshift(`File ${path}:\n\`\`\`\n${text.trimEnd()}\n\`\`\``);
    room -= size;
  }
  return matches ? [`Lines that mention names from the task:\n${matches}`, ...shown] : shown;
}

async function searchForNames(request: string, files: string[], look: OwnCall): Promise<string> {
  const names = codeNamesIn(request).filter((name) => !files.some((file) => file.includes(name)));
  if (names.length === 0) return "";
  const pattern = `\\b(${names.slice(0, 5).join("|").replaceAll(".", "\\.")})\\b`;
  const found = (await look("files__search", { pattern })) ?? "";
  return filesNamedIn(found, files).length > 0 ? cutMiddle(found, MOST_SEARCH_CHARACTERS) : "";
}
