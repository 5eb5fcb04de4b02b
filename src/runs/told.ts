// Records are kept in English. What reads one takes a `Told`, so that a result is translated before it is cut short.
import { learnOrigins, type Origin, sentence } from "../messages/index.ts";
import { originsOf } from "../messages/origins.ts";

/** `tell` for a person, or `asStored` for a program. */
export type Told = (text: string) => string;

export const asStored: Told = (text) => text;

/** A job's description is the user's own text, except for the title that `job add --work` gives by default. */
export function toldTitle(description: string, told: Told): string {
  return description === sentence("work.title") ? told(description) : description;
}

/** A text in a log, and what its sentences were made from. */
export interface LogNote {
  text: string;
  origins: Origin[];
}

/** There is none for a text without a sentence of the catalogue. */
export function noteOn(text: string): LogNote[] {
  const origins = originsOf(text);
  return origins.length > 0 ? [{ text: text.trim(), origins }] : [];
}

/** A log can hold far more sentences than are remembered, so each is learnt and told in its turn. */
export function toldLog(log: string, notes: LogNote[], told: Told): string {
  const parts: string[] = [];
  let from = 0;
  for (const { text, origins } of notes) {
    learnOrigins(origins);
    const translated = told(text);
    const at = translated === text ? -1 : log.indexOf(text, from);
    if (at < 0) continue;
    parts.push(log.slice(from, at), translated);
    from = at + text.length;
  }
  return parts.join("") + log.slice(from);
}
