// What a search matches, as SQL about the task `t`.
import { parseId } from "./spelling.ts";

const MOST_WORDS = 8;
const LIKE = "LIKE ? ESCAPE '\\'";
const IN_TEXTS = `concat_ws(' ', t.title, t.description, t.summary, t.blocked_reason) ${LIKE}`;
/** Tags are stored as JSON, whose brackets and quotes must not match. The first test only spares most tasks the second. */
const IN_TAGS = `(t.tags ${LIKE} AND EXISTS (SELECT 1 FROM json_each(t.tags) WHERE value ${LIKE}))`;
const IN_NOTES = `(t.note IS NOT NULL AND EXISTS (
  SELECT 1 FROM history h WHERE h.task_id = t.id AND h.changes ->> '$.note[1]' ${LIKE}))`;

export interface Condition {
  sql: string;
  values: string[];
}

/** One condition for each word. */
export function searchConditions(search: string): Condition[] {
  return (search.match(/\S+/g) ?? []).slice(0, MOST_WORDS).map(conditionOf);
}

function conditionOf(word: string): Condition {
  const anywhere = `%${literal(word)}%`;
  if (/^tsk_/i.test(word)) return { sql: `t.id ${LIKE}`, values: [anywhere] };
  // "#ui" is the start of a tag. It may also be text, as in "Fix #123".
  const hashed = /^[#＃](.+)/.exec(word)?.[1];
  const tag = (hashed ?? word).toLowerCase();
  const inJson = `%${literal(JSON.stringify(tag).slice(1, -1))}%`;
  return {
    sql: `(${IN_TEXTS} OR ${IN_TAGS} OR t.id = ? OR ${IN_NOTES})`,
    values: [anywhere, inJson, `${hashed ? "" : "%"}${literal(tag)}%`, parseId(tag), anywhere],
  };
}

function literal(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}
