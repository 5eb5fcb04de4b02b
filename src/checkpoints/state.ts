import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../platform/errors.ts";

/** The most that is copied so that one change can be undone. */
export const MAX_COPY_BYTES = 50 * 1024 * 1024;

/** What is at a path. `lost` was there, and no copy is kept. */
export type State =
  | { kind: "absent" | "lost" }
  | { kind: "folder"; mode?: number }
  | { kind: "file"; hash: string; mode?: number }
  | { kind: "link"; target: string };

export const ABSENT: State = { kind: "absent" };

export function hashOf(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** A file too large to copy is known by its size and time. */
export const standInHash = ({ size, mtimeMs }: Stats): string => hashOf(`${size} ${mtimeMs}`);

export function stateOf(path: string): State {
  const stats = unlessMissing(() => lstatSync(path));
  if (!stats) return ABSENT;
  if (stats.isDirectory()) return { kind: "folder", mode: stats.mode };
  if (stats.isSymbolicLink()) return { kind: "link", target: readlinkSync(path) };
  const readable = stats.isFile() && stats.size <= MAX_COPY_BYTES;
  return {
    kind: "file",
    hash: readable ? hashOf(readFileSync(path)) : standInHash(stats),
    mode: stats.mode,
  };
}

export function identity(state: State): string {
  return state.kind === "file" ? state.hash : state.kind === "link" ? `link ${state.target}` : state.kind;
}

/** Modes count where both states have one. */
export function isSame(a: State, b: State): boolean {
  const [first, second] = [a, b].map((state) => ("mode" in state ? state.mode : undefined));
  return identity(a) === identity(b) && (first === undefined || second === undefined || first === second);
}

/** Changes when the thing at a path does. A folder is known by the names and sizes of what it holds. */
export function fingerprint(path: string): string {
  const state = stateOf(path);
  if (state.kind !== "folder") return identity(state);
  const sizes = entriesBelow(path).map((entry) => {
    const stats = lstatSync(entry);
    return `${entry.slice(path.length)} ${stats.isFile() ? stats.size : ""}`;
  });
  return hashOf(sizes.sort().join("\n"));
}

/** Each folder comes before what it holds. Links are not followed. It stops soon after `limit` entries. */
export function entriesBelow(folder: string, limit = Number.POSITIVE_INFINITY): string[] {
  const entries: string[] = [];
  const folders = [folder];
  for (const parent of folders) {
    if (entries.length > limit) break;
    for (const entry of readdirSync(parent, { withFileTypes: true })) {
      entries.push(join(parent, entry.name));
      if (entry.isDirectory()) folders.push(join(parent, entry.name));
    }
  }
  return entries;
}
