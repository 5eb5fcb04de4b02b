import { join } from "node:path";
import { auditFolder } from "../gui/audit/log.ts";
import { type Remark, remark } from "../gui/remark.ts";
import { readStored, writeStored } from "../platform/stored.ts";
import type { Parameter, Written } from "./format.ts";

const VERSION = 1;

/** A stretch of a session's audit log that was saved as a flow, or that a flow played. */
export interface Mark {
  path: string;
  /** Indexes of records. `end` is the first one after it. */
  start: number;
  end: number;
  /** The log has values where the file had parameters, and no `if`. This keeps them for the next save. */
  played?: Played;
}

export interface Played {
  description?: string;
  programs: string[];
  params: Record<string, Parameter>;
  values: Record<string, string>;
  /** The steps that it got through, as written. */
  steps: Written[];
  /** The index of the first of them that stood under `each_row`. */
  rowStart?: number;
  handlers?: Written[];
  recover?: Written[];
  cleanup: Written[];
}

const fileOf = (session: string): string => join(auditFolder(session), "flows.json");

export function readMarks(session: string): Mark[] {
  return readStored<{ marks: Mark[] }>(fileOf(session), VERSION)?.marks ?? [];
}

/** The flow has been played or saved by now, so a mark that cannot be written is returned as a warning. */
export function addMark(session: string, mark: Mark): Remark | undefined {
  const marks = [...readMarks(session), mark];
  try {
    writeStored(fileOf(session), VERSION, { marks });
    return undefined;
  } catch (error) {
    return remark("flows.mark_not_saved", { cause: error as Error });
  }
}
