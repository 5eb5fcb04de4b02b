import { randomBytes } from "node:crypto";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "./atomic.ts";
import { messageOf } from "./errors.ts";
import { ensureFolder, outputFolder } from "./home.ts";
import { withSlashes } from "./paths.ts";
import { TellingLines, tellingNote } from "./telling-lines.ts";

const MAX_CHARACTERS = 30_000;
const KEEP_MS = 7 * 86_400_000;
/** Room for a tool's own note on what it left out. */
const NOTE_CHARACTERS = 500;

/** The characters that a tool may show, so that one result never fills a small context. */
export function outputLimit(contextWindow = Number.POSITIVE_INFINITY): number {
  return Math.min(MAX_CHARACTERS, Math.floor(contextWindow * 0.6));
}

let pruned = false;

/** A new file name for output that is kept whole. Files older than a week go. */
export function newOutputFile(home: string): string {
  const folder = ensureFolder(outputFolder(home));
  for (const path of pruned ? [] : readdirSync(folder).map((name) => join(folder, name))) {
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (modified < Date.now() - KEEP_MS) rmSync(path, { force: true, recursive: true });
  }
  pruned = true;
  return join(folder, `${randomBytes(5).toString("hex")}.txt`);
}

/** Stands in for the middle of an output, and says where the whole is, or why it is nowhere. */
export function gapNote(amount: string, whole: { file: string } | { fault: string }): string {
  const where =
    "file" in whole ? `The whole output is in ${withSlashes(whole.file)}` : `It could not be kept: ${whole.fault}`;
  return `\n[… ${amount} left out. ${where} …]\n`;
}

/** The start and the end of a text, with `gap` in place of the rest. */
export function cutMiddle(text: string, length: number, gap = "\n[…]\n"): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return `${text.slice(0, half)}${gap}${text.slice(text.length - half)}`.toWellFormed();
}

/** `cutMiddle` for a program's output: the lines of the middle that say what went wrong stay. */
export function cutOutput(text: string, length: number, gap = "\n[…]\n"): string {
  if (text.length <= length) return text;
  const telling = new TellingLines();
  const [room, end] = [Math.floor(length / 4), Math.floor((length * 3) / 8)];
  const middle = Buffer.from(
    `${text.slice(text.lastIndexOf("\n", end) + 1, text.indexOf("\n", text.length - end) + 1 || undefined)}\n`,
  );
  telling.add(middle);
  const note = tellingNote(telling.between(0, middle.length, room).map(String));
  return note ? cutMiddle(text, 2 * end, gap + note) : cutMiddle(text, length, gap);
}

/** Cuts a long result in the middle, and keeps it whole in a file that the model may read. */
export function fitOutput(text: string, limit: number, home: string): string {
  if (text.length <= limit + NOTE_CHARACTERS) return text;
  const amount = `${text.length - limit} characters`;
  try {
    const file = newOutputFile(home);
    writeAtomic(file, text);
    return cutOutput(text, limit, gapNote(amount, { file }));
  } catch (error) {
    return cutOutput(text, limit, gapNote(amount, { fault: messageOf(error) }));
  }
}
