/** Arguments that say what a call is about, the most telling first. */
const SUBJECTS = [
  "command",
  "pattern",
  "path",
  "url",
  "query",
  "task",
  "text",
  "title",
  "summary",
  "tasks",
  "from",
  "program",
  "server",
];
const MAX_SUBJECTS = 10;

/** What a call is about: its most telling argument, or else all of them, without the punctuation of JSON. */
export function subjectOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.slice(0, MAX_SUBJECTS).map(subjectOf).join(", ");
  const fields = value as Record<string, unknown>;
  const telling = SUBJECTS.map((key) => fields[key]).find(Boolean);
  if (telling) return subjectOf(telling);
  const entries = Object.entries(fields).slice(0, MAX_SUBJECTS);
  return entries.map(([key, each]) => `${key}: ${subjectOf(each)}`).join(", ");
}
