// What to start for a desktop application's name or path. Windows knows more ways to name one than PATH.
import { isAbsolute } from "node:path";
import { outputEncoding } from "./code-page.ts";
import { Failure } from "./errors.ts";
import { applicationAt, findApplication, whereIs } from "./programs.ts";
import { readShim, type Shimmed } from "./shim.ts";
import { readText } from "./text.ts";

export interface Application extends Shimmed {
  /** The .cmd file that named it. */
  shim?: string;
}

const APP_PATHS = "Software\\Microsoft\\Windows\\CurrentVersion\\App Paths";

/**
 * `name` is a full path or a bare name. A name is looked for on PATH, then under App Paths, then as a shim on PATH.
 * `env` has the variables that a shim may read.
 */
export async function application(name: string, env: NodeJS.ProcessEnv): Promise<Application | undefined> {
  const file = isAbsolute(name) ? applicationAt(name) : findApplication(name);
  if (process.platform !== "win32") return file ? { file, args: [], env: {} } : undefined;
  const registered = file || isAbsolute(name) ? undefined : await underAppPaths(name);
  const found = file ?? registered?.file ?? whereIs(name);
  if (!found) return undefined;
  return /\.(cmd|bat)$/i.test(found) ? behindShim(found, env) : (registered ?? { file: found, args: [], env: {} });
}

/** Where installers register Word, Chrome and most other programs, for the Run box. */
async function underAppPaths(name: string): Promise<Application | undefined> {
  const { HKEY, textValue } = await import("./win32/registry.ts");
  const key = `${APP_PATHS}\\${name.replace(/(\.exe)?$/i, ".exe")}`;
  for (const root of [HKEY.CURRENT_USER, HKEY.LOCAL_MACHINE]) {
    const path = textValue(root, key, "").replaceAll('"', "").trim();
    // An uninstalled program may leave its key behind.
    const file = isAbsolute(path) && applicationAt(path);
    if (!file) continue;
    const folders = textValue(root, key, "Path");
    return { file, args: [], env: folders ? { PATH: `${folders};${process.env.PATH ?? ""}` } : {} };
  }
  return undefined;
}

async function behindShim(shim: string, env: NodeJS.ProcessEnv): Promise<Application> {
  const shimmed = readShim(shim, readText(shim, await outputEncoding()), env);
  if (!shimmed) throw new Failure("platform.program_is_script", { command: shim });
  return { ...shimmed, shim };
}
