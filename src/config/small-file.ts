import { statSync } from "node:fs";
import type { Coded } from "../messages/index.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import { readText } from "../platform/text.ts";

const MAX_MEGABYTES = 1;

/** The text of a file that a person wrote, such as a config or a flow. Any fault is a `UsageError`. */
export function readSmallFile(path: string): string {
  try {
    if (statSync(path).size <= MAX_MEGABYTES * 2 ** 20) return readText(path);
  } catch (error) {
    if (error instanceof Failure) throw new UsageError(...([error.code, error.data] as Coded));
    throw new UsageError("config.unreadable", { path, cause: error as Error });
  }
  throw new UsageError("config.too_large", { path, megabytes: MAX_MEGABYTES });
}
