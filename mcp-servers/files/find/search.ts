import { constants, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { sentence } from "../../../src/messages/index.ts";
import { plural } from "../../../src/messages/words.ts";
import { unlessMissing } from "../../../src/platform/errors.ts";
import { shownPath } from "../../../src/platform/paths.ts";
import { withRegularFile } from "../../../src/platform/regular-file.ts";
import { decodeText, encodingOf } from "../../../src/platform/text.ts";
import type { CallContext } from "../../kit/tool.ts";
import { looksBinary } from "../excerpt.ts";
import { MAX_EDIT_BYTES } from "../seen.ts";
import { type Area, type AreaArguments, openArea } from "./area.ts";
import { MAX_COLUMNS, type Match, matchLine, withContext } from "./context.ts";

const MAX_MATCHES = 200;
const MIN_MATCHES = 10;
const MAX_FILES = 500;
const COLUMNS_BEFORE_MATCH = 100;
const OPTIONS = ["--with-filename", "--line-number", "--column", "--crlf", `--max-count=${MAX_MATCHES + 1}`];

export interface SearchArguments extends AreaArguments {
  pattern: string;
  context?: number;
  files_only?: boolean;
}

export async function searchFiles(
  { pattern, context: around = 0, files_only, ...args }: SearchArguments,
  context: CallContext,
): Promise<string> {
  const area = await openArea(args, context);
  const legacy = context.config.files.encoding;
  const shown = (file: string): string => shownPath(context.project, file);
  /** Runs `pass` for each way in which the files have to be read, and gives it those that count in that way. */
  const inEachEncoding = async (pass: (flags: string[], wanted: (file: string) => boolean) => Promise<number>) => {
    const found = await pass([`--regexp=${pattern}`], () => true);
    // ripgrep reads UTF-8 and UTF-16 by itself. Other text takes a second pass, if the pattern can match beyond ASCII.
    const isNeeded = /\P{ASCII}|\\[pxu]/u.test(pattern) || (found === 0 && /\.|\\[wWSDP]|\[\^/.test(pattern));
    if (isNeeded && legacy !== "utf-8") await pass([`--encoding=${legacy}`, `--regexp=${pattern}`], legacyTest(legacy));
  };
  const count = async (): Promise<Map<string, number>> => {
    const counts = new Map<string, number>();
    await inEachEncoding(async (flags, wanted) => {
      for await (const { file, lines } of countsIn(area, flags)) if (wanted(file)) counts.set(file, lines);
      return counts.size;
    });
    return counts;
  };
  const total = (counts: Map<string, number>, listed: number): string => {
    const lines = [...counts.values()].reduce((sum, each) => sum + each, 0);
    return `[${plural(lines, "matching line")} in ${plural(counts.size, "file")}. Only ${listed} are shown. Narrow the pattern, the path or the glob.]`;
  };
  const findFiles = async (): Promise<string[]> => {
    const counts = await count();
    const lines = [...counts.keys()].map(shown).sort();
    return lines.length > MAX_FILES ? [...lines.slice(0, MAX_FILES), total(counts, MAX_FILES)] : lines;
  };
  const findLines = async (): Promise<string[]> => {
    // With context, the whole of a result stays about as long as without.
    const most = Math.max(MIN_MATCHES, Math.floor(MAX_MATCHES / (around + 1)));
    const found = new Map<string, Match>();
    await inEachEncoding(async (flags, wanted) => {
      for await (const match of matchesIn(area, flags, legacy)) {
        const key = `${match.file}\0${String(match.line).padStart(12)}`;
        if (!found.has(key) && wanted(match.file)) found.set(key, match);
        if (found.size > most) break;
      }
      return found.size;
    });
    const matches = [...found.keys()]
      .sort()
      .slice(0, most)
      .map((key) => found.get(key) as Match);
    const lines =
      around > 0 ? withContext(matches, around, shown, legacy) : matches.map((match) => matchLine(match, shown));
    return found.size > most ? [...lines, total(await count(), most)] : lines;
  };
  const isBinary = area.file !== undefined && looksBinary(decodeText(startOf(area.file), legacy));
  const none = isBinary
    ? "No match. The file holds NUL bytes: it is binary, or UTF-16 without a BOM."
    : sentence("outcome.no_match");
  return area.report(files_only ? findFiles : findLines, Number.POSITIVE_INFINITY, none);
}

async function* countsIn(area: Area, flags: string[]): AsyncGenerator<{ file: string; lines: number }> {
  let startOfName = "";
  for await (const record of area.ripgrep(
    ["--with-filename", "--count", "--crlf", area.file ? "--text" : "--binary", ...flags],
    "\n",
  )) {
    const [name = "", lines] = (startOfName + record.toString()).split("\0");
    startOfName = lines === undefined ? `${name}\n` : "";
    const file = join(area.folder, name);
    if (lines !== undefined && area.admits(file)) yield { file, lines: Number(lines) };
  }
}

/** A file that was named is searched whatever it holds. Of a binary file in a folder, only the name is told. */
async function* matchesIn(area: Area, flags: string[], legacy: string): AsyncGenerator<Match> {
  let startOfName = "";
  for await (const record of area.ripgrep([...OPTIONS, area.file ? "--text" : "--binary", ...flags], "\n")) {
    const nameEnd = record.indexOf(0);
    const name = startOfName + record.toString("utf8", 0, nameEnd < 0 ? undefined : nameEnd);
    const binary = /^(.*): binary file matches \(/s.exec(name)?.[1];
    // A record with neither a match nor that notice ended at a line break in a file's name.
    startOfName = nameEnd < 0 && !binary ? `${name}\n` : "";
    const file = join(area.folder, binary ?? name);
    if (startOfName || !area.admits(file)) continue;
    if (binary) area.skip(file, "binary");
    const [numbers, line, column] = /^(\d+):(\d+):/.exec(record.toString("latin1", nameEnd + 1, nameEnd + 50)) ?? [];
    if (binary || !numbers) continue;
    const bytes = record.subarray(nameEnd + 1 + numbers.length);
    yield { file, line: Number(line), text: textAround(bytes, Number(column) - 1, legacy) };
  }
}

/** A line, or of a long one the part around the match, which starts `offset` bytes in. */
function textAround(bytes: Buffer, offset: number, legacy: string): string {
  const decoder = new TextDecoder(encodingOf(bytes, legacy));
  const at = decoder.decode(bytes.subarray(0, offset)).length;
  const line = decoder.decode(bytes.subarray(0, offset + 8 * MAX_COLUMNS)).replace(/\r$/, "");
  const start = line.length <= MAX_COLUMNS ? 0 : Math.max(0, at - COLUMNS_BEFORE_MATCH);
  const part = line
    .slice(start, start + MAX_COLUMNS)
    .toWellFormed()
    .replaceAll("\0", "␀");
  return `${start > 0 ? "[…]" : ""}${part}${start + MAX_COLUMNS < line.length ? "[…]" : ""}`;
}

/** The second pass garbles UTF-8 files, and what it finds in those is not there. */
function legacyTest(legacy: string): (file: string) => boolean {
  const known = new Map<string, boolean>();
  const isLegacy = (descriptor: number, size: number): boolean =>
    size > MAX_EDIT_BYTES || encodingOf(readFileSync(descriptor), legacy) === legacy;
  return (file) => {
    if (!known.has(file))
      known.set(file, unlessMissing(() => withRegularFile(file, constants.O_RDONLY, isLegacy)) ?? false);
    return known.get(file) as boolean;
  };
}

function startOf(file: string): Buffer {
  const buffer = Buffer.alloc(8000);
  return withRegularFile(file, constants.O_RDONLY, (descriptor) => buffer.subarray(0, readSync(descriptor, buffer)));
}
