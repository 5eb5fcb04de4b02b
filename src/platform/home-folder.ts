// Apart from home.ts, so that the loader and `--help` can do without the sentences.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { absolutePath, realPath } from "./paths.ts";

export const PORTABLE_FOLDER = "deskhand-data";

/** The folder that holds all of Deskhand's state. It may not exist yet. */
export function homeFolder(): string {
  if (process.env.DESKHAND_HOME) return realPath(absolutePath(".", process.env.DESKHAND_HOME));
  const portable = join(dirname(process.execPath), PORTABLE_FOLDER);
  return realPath(existsSync(portable) ? portable : join(homedir(), ".deskhand"));
}
