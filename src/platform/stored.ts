// JSON files that carry a format version.
import { saveOwnFile } from "./atomic.ts";
import { Failure, unlessMissing } from "./errors.ts";
import { readText } from "./text.ts";

export function checkVersion(path: string, found: unknown, known: number): void {
  if (typeof found !== "number") throw new Failure("platform.no_format_version", { path });
  if (found > known) throw new Failure("platform.newer_format", { path, found, known });
}

/** Reads a JSON file that `writeStored` wrote. A missing file gives `undefined`. */
export function readStored<T extends object>(path: string, version: number): T | undefined {
  const text = unlessMissing(() => readText(path));
  if (text === undefined) return undefined;
  let stored: (T & { version?: unknown }) | null;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new Failure("platform.not_json", { path });
  }
  checkVersion(path, stored?.version, version);
  return stored as T;
}

export function writeStored(path: string, version: number, value: object): void {
  saveOwnFile(path, `${JSON.stringify({ ...value, version }, null, 2)}\n`, 0o600);
}
