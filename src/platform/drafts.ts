// A file is replaced through a draft beside it. These name such drafts, and remove those that were left behind.
import { randomBytes } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "./errors.ts";

export function draftBeside(file: string): string {
  return join(dirname(file), `.deskhand-${randomBytes(6).toString("hex")}.tmp`);
}

export function isDraft(name: string): boolean {
  return /^\.deskhand-[0-9a-f]{12}\.tmp$/.test(name);
}

/** A draft that cannot be removed stays. It is only litter, and no reason to fail the work that found it. */
export function discardDraft(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // A virus scanner may still hold it.
  }
}

/** A kill in the middle of `writeAtomic` leaves its draft beside the file. Call this where one may have struck. */
export function removeDrafts(folder: string): void {
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  for (const name of names.filter(isDraft)) discardDraft(join(folder, name));
}
