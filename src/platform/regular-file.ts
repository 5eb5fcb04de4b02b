import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats, statSync } from "node:fs";
import { Failure } from "./errors.ts";

function kindOf(stats: Stats): "folder" | "pipe" | "socket" | "device" {
  if (stats.isDirectory()) return "folder";
  if (stats.isFIFO()) return "pipe";
  return stats.isSocket() ? "socket" : "device";
}

/** Throws where something other than a file is at the path. Nothing at all is no fault. */
export function refuseSpecialFile(path: string, stats = statSync(path, { throwIfNoEntry: false })): void {
  if (stats && !stats.isFile()) throw new Failure("platform.not_a_file", { path, kind: kindOf(stats) });
}

/**
 * Opens a file for the length of `use`. A named pipe or a device is refused, since opening or reading one can wait
 * for ever. A file that `flags` create can be opened only by this user.
 */
export function withRegularFile<T>(path: string, flags: number, use: (descriptor: number, size: number) => T): T {
  refuseSpecialFile(path);
  // The file may have been replaced since that look, so the open must not wait either.
  const descriptor = openSync(path, flags | (constants.O_NONBLOCK ?? 0), 0o600);
  try {
    const stats = fstatSync(descriptor);
    refuseSpecialFile(path, stats);
    return use(descriptor, stats.size);
  } finally {
    closeSync(descriptor);
  }
}

/** `readFileSync` for a path where a user or a project may have put anything. */
export function readRegularFile(path: string): Buffer {
  return withRegularFile(path, constants.O_RDONLY, (descriptor) => readFileSync(descriptor));
}
