import { randomBytes } from "node:crypto";
import { chmodSync, chownSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Failure, unlessMissing } from "./errors.ts";
import { ensureFolder } from "./home.ts";
import { realPath } from "./paths.ts";
import { refuseSpecialFile } from "./regular-file.ts";
import { rename } from "./rename.ts";
import { readText } from "./text.ts";

/**
 * Replaces a file whole or not at all, keeping its mode and owner. Neither write-file-atomic nor atomically will do:
 * they ignore a short write, so on a full disk they put half a file in its place.
 *
 * Other hard links to the file keep the old content, and `brokenLinks` counts them. Writing in place would keep them
 * linked, but could leave half a file, and would change files elsewhere, such as those in pnpm's store.
 */
export function writeAtomic(path: string, content: string | Uint8Array, mode?: number): { brokenLinks: number } {
  const target = realPath(path);
  const earlier = statSync(target, { throwIfNoEntry: false });
  refuseSpecialFile(path, earlier);
  const kept = mode ?? earlier?.mode;
  const draft = join(dirname(target), `.deskhand-${randomBytes(6).toString("hex")}.tmp`);
  try {
    writeFileSync(draft, content, { flag: "wx", mode: kept, flush: true });
    if (earlier && process.getuid?.() === 0) chownSync(draft, earlier.uid, earlier.gid);
    if (kept !== undefined && statSync(draft).mode !== kept) chmodSync(draft, kept);
    rename(draft, target);
    return { brokenLinks: Math.max(0, (earlier?.nlink ?? 1) - 1) };
  } finally {
    rmSync(draft, { force: true });
  }
}

export function checkVersion(path: string, found: unknown, known: number): void {
  if (typeof found === "number" && found <= known) return;
  throw new Failure(
    typeof found === "number"
      ? `${path} was written by a newer Deskhand (format ${found}; this one reads ${known}). Update Deskhand.`
      : `${path} is damaged: it has no format version. Restore it, or move it away to start afresh.`,
  );
}

/** Reads a JSON file that `writeStored` wrote. A missing file gives `undefined`. */
export function readStored<T extends object>(path: string, version: number): T | undefined {
  const text = unlessMissing(() => readText(path));
  if (text === undefined) return undefined;
  let stored: (T & { version?: unknown }) | null;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new Failure(`${path} is damaged: it is not JSON. Restore it, or move it away to start afresh.`);
  }
  checkVersion(path, stored?.version, version);
  return stored as T;
}

export function writeStored(path: string, version: number, value: object): void {
  ensureFolder(dirname(path));
  writeAtomic(path, `${JSON.stringify({ ...value, version }, null, 2)}\n`, 0o600);
}
