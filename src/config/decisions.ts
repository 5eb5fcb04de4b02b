import { join } from "node:path";
import { projectFolder } from "../platform/home.ts";
import { readStored, writeStored } from "../platform/stored.ts";
import { withSettingsLocked } from "./lock.ts";

/** What the user has decided about one project. It is kept in the home folder, where the project cannot write. */
export interface Decisions {
  /** The hash of the project's settings as they were when the user trusted them. */
  trusted?: string;
  /** Rules that the user approved for good. */
  allow: string[];
}

const VERSION = 1;
const fileOf = (home: string, project: string): string => join(projectFolder(home, project), "decisions.json");

export function readDecisions(home: string, project: string): Decisions {
  return { allow: [], ...readStored<Decisions>(fileOf(home, project), VERSION) };
}

export function updateDecisions(home: string, project: string, change: (now: Decisions) => Partial<Decisions>): void {
  withSettingsLocked(home, () => {
    const now = readDecisions(home, project);
    writeStored(fileOf(home, project), VERSION, { ...now, ...change(now) });
  });
}
