// Which rows were begun and how they ended. It lies beside the results, and is what `--resume` trusts: the results
// themselves may be open in a spreadsheet, or be saved from one in an older state.
import { hash } from "node:crypto";
import { closeSync, fsyncSync, openSync } from "node:fs";
import { appendJsonLines, readJsonLines } from "../../platform/json-lines.ts";
import { checkVersion } from "../../platform/stored.ts";
import type { Row, RowResult } from "./play.ts";

const VERSION = 1;

export interface Entry extends RowResult {
  key: string;
  /** Its row in the data file at the time. */
  row: number;
  /** The message in the language that the user asked for, if any. It ends in the same mark. */
  told?: string;
}

export const journalOf = (results: string): string => `${results}.journal`;

/**
 * Names each row by the values that the flow takes from it, so that it is known again after the file was sorted or
 * added to. Rows that are alike are counted.
 */
export function keysOf(rows: Row[]): string[] {
  const counts = new Map<string, number>();
  return rows.map(({ values }) => {
    const sorted = Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));
    const digest = hash("sha256", JSON.stringify(sorted), "base64url").slice(0, 20);
    counts.set(digest, (counts.get(digest) ?? 0) + 1);
    return `${digest}.${counts.get(digest)}`;
  });
}

/** The latest entry of each row, the newest last. */
export function readJournal(path: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const { version, ...entry } of readJsonLines<Entry & { version: unknown }>(path)) {
    checkVersion(path, version, VERSION);
    entries.delete(entry.key);
    entries.set(entry.key, entry);
  }
  return entries;
}

/** Returns once the entry is on the disk, so that a row which was begun is known even after a power cut. */
export function addToJournal(path: string, entry: Entry): void {
  appendJsonLines(path, [{ version: VERSION, ...entry }]);
  const descriptor = openSync(path, "r+");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
