// What a flow did besides its actions, for the trace: `audit/SESSION/flow.jsonl`.

import { join } from "node:path";
import type { GuiConfig } from "../../config/sections/gui.ts";
import type { Origin } from "../../messages/index.ts";
import { codeOf, Failure } from "../../platform/errors.ts";
import { ensureFolder, homeFolder } from "../../platform/home.ts";
import { appendJsonLines, readJsonLines } from "../../platform/json-lines.ts";
import { checkVersion } from "../../platform/stored.ts";
import { Secrets } from "../guards/secrets.ts";
import { auditFolder, FLOW_LOG } from "./log.ts";
import type { FlowOrigin } from "./record.ts";

const VERSION = 1;

export type FlowNote =
  | { kind: "start"; flow: string; data?: string }
  /** A step that came to no action: it was skipped, or it failed before it began. */
  | { kind: "step"; origin?: FlowOrigin; summary: string; status: string; message: string }
  /** A row has a note as it begins, with the status `unknown`, and one as it ends. */
  | { kind: "row"; row: number; label: string; status: string; message: string }
  | { kind: "end"; status: string; message: string };

export type StoredNote = FlowNote & {
  version: number;
  time: string;
  /** What its message was made from, so that it can be told in another language. */
  origins?: Origin[];
};

/** Returns the function that adds a note. Notes only explain, so one that cannot be written is let go. */
export function openFlowLog(session: string, home: string, config?: GuiConfig): (note: FlowNote) => void {
  const secrets = new Secrets();
  if (config) secrets.learn(config);
  return (note) => {
    const origins = "message" in note && note.message ? secrets.redactedOrigins(note.message) : undefined;
    const stored = { version: VERSION, time: new Date().toISOString(), ...secrets.redactAll(note), origins };
    try {
      appendJsonLines(join(ensureFolder(auditFolder(session, home)), FLOW_LOG), [stored]);
    } catch (error) {
      if (codeOf(error) === undefined && !(error instanceof Failure)) throw error;
    }
  };
}

export function readFlowLog(session: string, home = homeFolder()): StoredNote[] {
  const path = join(auditFolder(session, home), FLOW_LOG);
  const notes = readJsonLines<StoredNote>(path);
  for (const { version } of notes) checkVersion(path, version, VERSION);
  return notes;
}
