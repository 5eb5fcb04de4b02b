import { type Language, languageNamed } from "../../messages/languages.ts";
import { languageOn } from "../../messages/telling.ts";

/**
 * Whether the `message` column of the results leaves English. A script may read that file, so the system's language is
 * not enough: the user must have asked for one. In the agent's own shell a model reads it.
 */
export function tellsResults(configured: Language | "auto"): boolean {
  const isAsked = configured !== "auto" || languageNamed(process.env.DESKHAND_LANG ?? "") !== undefined;
  return isAsked && languageOn("screen") !== "en" && !process.env.DESKHAND_AGENT;
}
