import { delimiter, isAbsolute, join } from "node:path";
import { isProgramFile } from "../../platform/programs.ts";

const ENDINGS = process.platform === "win32" ? [".exe", ".com", ""] : [""];

/** The file at a path, whose `.exe` may be left out. */
export function programAt(path: string): string | undefined {
  return ENDINGS.map((ending) => path + ending).find(isProgramFile);
}

/** Looks along PATH, and never in the current folder, where the model can write. */
export function findProgram(name: string): string | undefined {
  const spellings = new Set([name, name.replace(/\.exe$/i, "").toLowerCase()]);
  for (const folder of (process.env.PATH ?? "").split(delimiter).filter(isAbsolute)) {
    for (const spelling of spellings) {
      const found = programAt(join(folder, spelling));
      if (found) return found;
    }
  }
  return undefined;
}
