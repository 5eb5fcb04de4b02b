import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { unlessMissing } from "../src/platform/errors.ts";
import { withSlashes } from "../src/platform/paths.ts";

export const ROOT = join(import.meta.dirname, "..");
/** Downloaded and compressed binaries, kept between builds. */
export const CACHE = join(ROOT, "node_modules/.cache/package");

export type Platform = "win32" | "linux";
/** An executable holds its system's binaries, while the npm package leaves those to npm. */
export type Form = "executable" | "npm";

export function readJson(path: string) {
  return JSON.parse(readFileSync(path, "utf8"));
}

export function sha256(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

/** The files below a folder, as sorted paths from it. */
export function filesBelow(folder: string): string[] {
  return (unlessMissing(() => readdirSync(folder, { recursive: true, withFileTypes: true })) ?? [])
    .filter((entry) => entry.isFile())
    .map((entry) => withSlashes(relative(folder, join(entry.parentPath, entry.name))))
    .sort();
}

/** Replaces a file in one step, which also works while the old one is running. */
export function writeWhole(path: string, bytes: string | Uint8Array, mode = 0o644): void {
  const temporary = `${path}.${randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, bytes, { mode });
  renameSync(temporary, path);
}
