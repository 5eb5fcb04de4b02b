import { delimiter, isAbsolute, join } from "node:path";
import { type Detached, startDetached } from "../../platform/detached.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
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

/** Starts a program for the user to keep: it outlives the run. */
export function startProgram(file: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<Detached> {
  return startDetached(file, args, cwd, { env, visible: true }).catch((error) => {
    throw error instanceof Failure ? error : new Failure(`${file} did not start: ${messageOf(error)}`);
  });
}
