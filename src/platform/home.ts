import { createHash } from "node:crypto";
import { mkdirSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { UsageError } from "./errors.ts";
import { homeFolder, PORTABLE_FOLDER } from "./home-folder.ts";
import { withSlashes } from "./paths.ts";

export { homeFolder };

/** Creates a folder for state, which only this user can open. */
export function ensureFolder(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  } catch (error) {
    throw new UsageError("platform.cannot_create_folder", { path, cause: error as Error });
  }
}

/** A path in the form to store: relative on a portable stick, so that it survives a new drive letter. */
export function storedPath(home: string, path: string): string {
  if (basename(home) !== PORTABLE_FOLDER) return path;
  const device = (of: string): number | undefined => statSync(of, { throwIfNoEntry: false })?.dev;
  return device(home) === device(path) ? withSlashes(relative(home, path)) : path;
}

export function restoredPath(home: string, stored: string): string {
  return resolve(home, stored);
}

/** Where one project's sessions, undo copies and decisions are kept. It may not exist yet. */
export function projectFolder(home: string, project: string): string {
  const key = createHash("sha256").update(storedPath(home, project)).digest("hex").slice(0, 12);
  return join(home, "projects", `${basename(project).slice(0, 40)}-${key}`);
}

/** Where output too long for the model is kept whole. The model may read it without asking. */
export function outputFolder(home: string): string {
  return join(home, "output");
}

export function credentialsFile(home: string): string {
  return join(home, "credentials.json");
}
