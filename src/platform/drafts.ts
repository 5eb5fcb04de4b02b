// A file is replaced through a draft beside it. These name such drafts, and remove those that were left behind.
import { randomBytes } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "./errors.ts";
import { isAlive } from "./processes.ts";

/** The number of the process that writes it, then two random bytes. */
const DRAFT = /^\.deskhand-([0-9a-f]{8})[0-9a-f]{4}\.tmp$/;

export function draftBeside(file: string): string {
  const writer = process.pid.toString(16).padStart(8, "0");
  return join(dirname(file), `.deskhand-${writer}${randomBytes(2).toString("hex")}.tmp`);
}

export function isDraft(name: string): boolean {
  return DRAFT.test(name);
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
  for (const name of names.filter(isAbandoned)) discardDraft(join(folder, name));
}

/** Another process that is alive may be about to put its draft in place. */
function isAbandoned(name: string): boolean {
  const writer = Number.parseInt(DRAFT.exec(name)?.[1] ?? "", 16);
  return isDraft(name) && (writer === process.pid || !isAlive(writer));
}
