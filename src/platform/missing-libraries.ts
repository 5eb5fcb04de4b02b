import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** How a program ends when its loader cannot find a library. */
const NOT_LOADED = { linux: 127, windows: 0xc0000135 };

/**
 * The libraries for lack of which a program ended at once. It is empty where a library is missing but cannot be named,
 * as on Windows, and undefined where the program ended for another reason.
 */
export async function missingLibraries(file: string, exit: number | string | undefined): Promise<string[] | undefined> {
  if (typeof exit === "number" && exit >>> 0 === NOT_LOADED.windows) return [];
  if (exit !== NOT_LOADED.linux || process.platform !== "linux") return undefined;
  const { stdout } = await promisify(execFile)("ldd", [file], { timeout: 5000 }).catch(() => ({ stdout: "" }));
  const names = [...stdout.matchAll(/^\s*(\S+) => not found/gm)].map(([, name]) => name as string);
  return names.length > 0 ? names : undefined;
}
