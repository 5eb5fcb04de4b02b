// The turns that the failsafe stopped. They are on disk, so that a restart of the server does not clear them.
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureFolder } from "../../platform/home.ts";

/** Another host tells us of no prompts, so all its calls are one turn, which only `deskhand gui resume` ends. */
export const OTHER_HOST = "another host";

const folderOf = (home: string): string => join(home, "gui", "stops-v1");
const fileOf = (home: string, turn: string): string =>
  join(folderOf(home), createHash("sha256").update(turn).digest("hex").slice(0, 16));

export function recordStop(home: string, turn: string): void {
  ensureFolder(folderOf(home));
  writeFileSync(fileOf(home, turn), "");
}

export function isStopped(home: string, turn: string): boolean {
  return existsSync(fileOf(home, turn));
}

export function clearStop(home: string, turn: string): void {
  rmSync(fileOf(home, turn), { force: true });
}
