// What a search matches, as SQL about the task `t`.
import { parseId } from "./spelling.ts";

const MOST_WORDS = 8;
const LIKE = "LIKE ? ESCAPE '\\'";
const IN_TEXTS = `concat_ws(' ', t.title, t.description, t.summary, t.blocked_reason) ${LIKE}`;
/** Tags are stored as JSON, whose brackets and quotes must not match. The first test only spares most tasks the second. */
const IN_TAGS = `(t.tags ${LIKE} AND EXISTS (SELECT 1 FROM json_each(t.tags) WHERE value ${LIKE}))`;
const IN_NOTES = `(t.note IS NOT NULL AND EXISTS (
  SELECT 1 FROM history h WHERE h.task_id = t.id AND h.changes ->> '$.note[1]' ${LIKE}))`;
/** LIKE knows neither Chinese nor full-width letters. It is far quicker, so `holds_word` sees only the other tasks. */
const MAY_BE_BEYOND_ASCII = ["title", "description", "summary", "blocked_reason", "tags"]
  .map((column) => `octet_length(t.${column}) > length(t.${column})`)
  .concat("t.note IS NOT NULL")
  .join(" OR ");
const ALL_TEXTS = `concat_ws(char(10), t.title, t.description, t.summary, t.blocked_reason,
  (SELECT group_concat('#' || value, char(10)) FROM json_each(t.tags)),
  (SELECT group_concat(h.changes ->> '$.note[1]', char(10)) FROM history h WHERE t.note IS NOT NULL AND h.task_id = t.id))`;
const IN_OTHER_SCRIPTS = `((${MAY_BE_BEYOND_ASCII}) AND holds_word(${ALL_TEXTS}, ?))`;

export interface Condition {
  sql: string;
  values: string[];
}

/** One condition for each word. Chinese punctuation parts words as a space does. */
export function searchConditions(search: string): Condition[] {
  const words = search.match(/[^\s，。、；：！？“”（）《》]+/g) ?? search.match(/\S+/g) ?? [];
  return words.slice(0, MOST_WORDS).map((word) => conditionOf(word.normalize("NFKC")));
}

function conditionOf(word: string): Condition {
  const anywhere = `%${literal(word)}%`;
  if (/^tsk_/i.test(word)) return { sql: `t.id ${LIKE}`, values: [anywhere] };
  // "#ui" is the start of a tag. It may also be text, as in "Fix #123".
  const hashed = /^#(.+)/.exec(word)?.[1];
  const tag = (hashed ?? word).toLowerCase();
  const inJson = `%${literal(JSON.stringify(tag).slice(1, -1))}%`;
  return {
    sql: `(${IN_TEXTS} OR ${IN_TAGS} OR t.id = ? OR ${IN_NOTES} OR ${IN_OTHER_SCRIPTS})`,
    values: [anywhere, inJson, `${hashed ? "" : "%"}${literal(tag)}%`, parseId(tag), anywhere, word],
  };
}

function literal(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}
