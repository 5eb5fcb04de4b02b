// Puts a finished draft in a file's place. Windows refuses to rename over a file that any program has open.
import { closeSync, existsSync, fstatSync, fsyncSync, ftruncateSync, openSync, readFileSync, writeSync } from "node:fs";
import { discardDraft } from "./drafts.ts";
import { codeOf, Failure } from "./errors.ts";
import { mayBeHeld, rename } from "./rename.ts";

export type Replace = (draft: string, target: string) => void;

let windows: typeof import("./win32/replace-file.ts") | undefined;

/** Loads what `replaceKeepingAttributes` needs. Where native code is blocked, files are still written without it. */
export async function prepareReplacing(): Promise<void> {
  if (process.platform === "win32") windows ??= await import("./win32/replace-file.ts").catch(() => undefined);
}

export function replaceKeepingAttributes(draft: string, target: string): void {
  if (!replacedByWindows(draft, target)) putInPlace(draft, target);
}

function replacedByWindows(draft: string, target: string): boolean {
  if (!windows || !existsSync(target)) return false;
  windows.copyAttributes(target, draft);
  // Not named like a draft, which may be swept away: after a kill it can be all that is left of the original.
  const backup = `${draft}.old`;
  const isReplaced = windows.replaceFile(target, draft, backup);
  // It can fail halfway, with the original under the backup's name.
  if (!existsSync(target) && existsSync(backup)) rename(backup, target);
  discardDraft(backup);
  return isReplaced;
}

export function putInPlace(draft: string, target: string): void {
  try {
    rename(draft, target);
  } catch (error) {
    if (!mayBeHeld(error) || !existsSync(target)) throw error;
    overwrite(target, readFileSync(draft));
  }
}

/** The last resort, since a crash in the middle leaves half a file. A program that only reads the file allows it. */
function overwrite(path: string, content: Buffer): void {
  const file = openUnlessLocked(path);
  try {
    // The other links would change too, such as the one in pnpm's store.
    if (fstatSync(file).nlink > 1) throw new Failure("windows.file_held", { path });
    const earlier = readFileSync(file);
    try {
      fill(file, content);
    } catch (error) {
      fill(file, earlier);
      throw error;
    }
  } catch (error) {
    // A program may also lock only some bytes of a file, as databases do.
    throw codeOf(error) === "EBUSY" ? new Failure("windows.file_held", { path }) : error;
  } finally {
    closeSync(file);
  }
}

function openUnlessLocked(path: string): number {
  try {
    return openSync(path, "r+");
  } catch (error) {
    throw codeOf(error) === "EBUSY" ? new Failure("windows.file_held", { path }) : error;
  }
}

function fill(file: number, content: Buffer): void {
  for (let done = 0; done < content.length; ) done += writeSync(file, content, done, content.length - done, done);
  ftruncateSync(file, content.length);
  fsyncSync(file);
}
