// The JSON that is stored with a run or a row also holds the origins of its sentences, for a reader on any PC.
import { isCode, learnOrigins, type Origin } from "../../messages/index.ts";
import type { LogNote } from "../told.ts";

/** Learns the origins in what was stored, and gives the rest. */
export function withoutOrigins<Details extends object>(stored: Details): Details {
  const { origins, log_notes: _notes, ...details } = stored as Record<string, unknown>;
  learnOrigins(checked(origins));
  return details as Details;
}

export function logNotesIn({ log_notes: notes }: { log_notes?: unknown }): LogNote[] {
  return (Array.isArray(notes) ? notes : []).flatMap((note) =>
    typeof note?.text === "string" ? { text: note.text, origins: checked(note.origins) } : [],
  );
}

/** Whoever can write to the database can write anything here. */
function checked(origins: unknown): Origin[] {
  return Array.isArray(origins) ? origins.filter((origin) => isCode(origin?.code)) : [];
}
