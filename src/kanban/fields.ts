// The limits on what a task holds, for every way in: the tools, the command line and the page.
import { UsageError } from "../platform/errors.ts";
import type { TaskEdit } from "./task.ts";

export const LIMITS = { title: 200, text: 20_000, tag: 40, tags: 20, dependencies: 100, batch: 1000 } as const;

type TextField = "title" | "description" | "blocked_reason" | "summary" | "note" | "tag";

/** The same fields, trimmed, with tags in lower case and no repeats. Throws if one is past its limit. */
export function cleanFields<Fields extends TaskEdit>(fields: Fields): Fields {
  const { title, priority, tags, depends_on } = fields;
  const clean = { ...fields };
  if (title !== undefined) clean.title = cleanTitle(title);
  for (const name of ["description", "blocked_reason", "summary", "note"] as const) {
    const text = fields[name];
    if (text !== undefined) clean[name] = within(name, text.replaceAll("\r\n", "\n").trim(), LIMITS.text);
  }
  if (priority !== undefined && ![1, 2, 3, 4, 5].includes(priority)) {
    throw new UsageError("board.bad_priority");
  }
  if (tags) clean.tags = distinct("tags", tags.flatMap(splitAtHashes).map(cleanTag), LIMITS.tags);
  if (depends_on) clean.depends_on = distinct("dependencies", depends_on, LIMITS.dependencies);
  return clean;
}

export function cleanTag(tag: string): string {
  return within(
    "tag",
    tag
      .trim()
      .replace(/^[#＃]/, "")
      .toLowerCase(),
    LIMITS.tag,
  );
}

/** "#bug #ui" is two tags, but "good first issue" and "c#" are one each. */
function splitAtHashes(tag: string): string[] {
  return tag.split(/\s(?=[#＃]\S)/);
}

function cleanTitle(title: string): string {
  const line = title.replace(/\s+/g, " ").trim();
  if (!line) throw new UsageError("board.no_title");
  return within("title", line, LIMITS.title);
}

function within(field: TextField, text: string, limit: number): string {
  if (text.length <= limit) return text.toWellFormed();
  throw new UsageError("board.too_long", { field, length: text.length, limit });
}

function distinct(field: "tags" | "dependencies", values: string[], limit: number): string[] {
  const kept = [...new Set(values.filter(Boolean))];
  if (kept.length > limit) throw new UsageError("board.too_many", { field, limit });
  return kept;
}
