import { chmodSync, chownSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { draftBeside } from "./drafts.ts";
import { codeOf, Failure } from "./errors.ts";
import { ensureFolder } from "./home.ts";
import { realPath } from "./paths.ts";
import { refuseSpecialFile } from "./regular-file.ts";
import { putInPlace, type Replace, replaceKeepingAttributes } from "./replace.ts";

/**
 * Replaces a file whole or not at all, keeping its mode and owner. Neither write-file-atomic nor atomically will do:
 * they ignore a short write, so on a full disk they put half a file in its place.
 *
 * Other hard links to the file keep the old content, and `brokenLinks` counts them. Writing in place would keep them
 * linked, but could leave half a file, and would change files elsewhere, such as those in pnpm's store.
 */
export function writeAtomic(path: string, content: string | Uint8Array, mode?: number): { brokenLinks: number } {
  return writeThroughDraft(path, content, mode, putInPlace);
}

/**
 * `writeAtomic` for a file of the user's. After `prepareReplacing`, it also keeps what only Windows has: permissions,
 * attributes and streams. The name is then missing for an instant, which readers of Deskhand's own files do not expect.
 */
export function writeUserFile(path: string, content: string | Uint8Array, mode?: number): { brokenLinks: number } {
  return writeThroughDraft(path, content, mode, replaceKeepingAttributes);
}

function writeThroughDraft(path: string, content: string | Uint8Array, mode: number | undefined, replace: Replace) {
  const target = realPath(path);
  const earlier = statSync(target, { throwIfNoEntry: false });
  refuseSpecialFile(path, earlier);
  const kept = mode ?? earlier?.mode;
  const draft = draftBeside(target);
  try {
    writeFileSync(draft, content, { flag: "wx", mode: kept, flush: true });
    if (earlier && process.getuid?.() === 0) chownSync(draft, earlier.uid, earlier.gid);
    if (kept !== undefined && statSync(draft).mode !== kept) chmodSync(draft, kept);
    replace(draft, target);
    return { brokenLinks: Math.max(0, (earlier?.nlink ?? 1) - 1) };
  } finally {
    rmSync(draft, { force: true });
  }
}

/** `writeAtomic` for Deskhand's own files. It makes the folder, and a failure names the file rather than its draft. */
export function saveOwnFile(path: string, content: string | Uint8Array, mode?: number): void {
  ensureFolder(dirname(path));
  try {
    writeAtomic(path, content, mode);
  } catch (error) {
    const systemCode = codeOf(error);
    throw systemCode ? new Failure("platform.cannot_save", { path, systemCode }) : error;
  }
}
