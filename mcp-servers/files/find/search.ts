import { constants, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../../src/platform/errors.ts";
import { shownPath } from "../../../src/platform/paths.ts";
import { withRegularFile } from "../../../src/platform/regular-file.ts";
import { decodeText, encodingOf } from "../../../src/platform/text.ts";
import type { CallContext } from "../../kit/tool.ts";
import { looksBinary } from "../excerpt.ts";
import { MAX_EDIT_BYTES } from "../seen.ts";
import { type Area, type AreaArguments, openArea } from "./area.ts";

const MAX_MATCHES = 200;
const MAX_COLUMNS = 300;
const COLUMNS_BEFORE_MATCH = 100;
const OPTIONS = ["--with-filename", "--line-number", "--column", "--crlf", `--max-count=${MAX_MATCHES + 1}`];

interface Match {
  file: string;
  line: number;
  text: string;
}

export async function searchFiles(
  { pattern, ...args }: AreaArguments & { pattern: string },
  context: CallContext,
): Promise<string> {
  const area = await openArea(args, context);
  const legacy = context.config.files.encoding;
  const find = async (): Promise<string[]> => {
    const found = new Map<string, string>();
    const collect = async (flags: string[], wanted: (file: string) => boolean): Promise<void> => {
      for await (const { file, line, text } of matchesIn(area, [...flags, `--regexp=${pattern}`], legacy)) {
        const key = `${file}\0${String(line).padStart(12)}`;
        if (!found.has(key) && wanted(file)) found.set(key, `${shownPath(context.project, file)}:${line}:${text}`);
        if (found.size > MAX_MATCHES) break;
      }
    };
    await collect([], () => true);
    // ripgrep reads UTF-8 and UTF-16 by itself. Other text takes a second pass, if the pattern can match beyond ASCII.
    const isNeeded = /\P{ASCII}|\\[pxu]/u.test(pattern) || (found.size === 0 && /\.|\\[wWSDP]|\[\^/.test(pattern));
    if (isNeeded && legacy !== "utf-8") await collect([`--encoding=${legacy}`], legacyTest(legacy));
    return [...found.keys()].sort().map((key) => found.get(key) as string);
  };
  const isBinary = area.file !== undefined && looksBinary(decodeText(startOf(area.file), legacy));
  const none = isBinary ? "No match. The file holds NUL bytes: it is binary, or UTF-16 without a BOM." : "No match.";
  return area.report(find, MAX_MATCHES, none);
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
