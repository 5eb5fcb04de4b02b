import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "./errors.ts";

/** A kill in the middle of `writeAtomic` leaves its draft beside the file. Call this where one may have struck. */
export function removeDrafts(folder: string): void {
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  for (const name of names)
    if (/^\.deskhand-[0-9a-f]{12}\.tmp$/.test(name)) rmSync(join(folder, name), { force: true });
}
