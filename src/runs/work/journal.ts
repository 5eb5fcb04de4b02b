// The record of what `work` did, which the report and the board's page show.
import type { AwayEntry } from "../../kanban/away.ts";
import type { Usage } from "../../model/types.ts";
import { openDatabase } from "../../platform/database.ts";
import { jobsFile } from "../../scheduler/store.ts";

const MIGRATIONS = [
  `CREATE TABLE work_journal (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, project TEXT NOT NULL, entry TEXT NOT NULL);
   CREATE INDEX work_journal_at ON work_journal (at);`,
];

const open = (home: string) => openDatabase(jobsFile(home), "work", MIGRATIONS);

export function recordWork(home: string, project: string, entry: Omit<AwayEntry, "at" | "project">): void {
  using database = open(home);
  database
    .prepare("INSERT INTO work_journal (at, project, entry) VALUES (unixepoch(), ?, ?)")
    .run(project, JSON.stringify(entry));
}

export function workEntries(
  home: string,
  span: { since: number; until: number; project?: string },
  limit: number,
): AwayEntry[] {
  using database = open(home);
  return database
    .prepare(
      "SELECT * FROM work_journal WHERE at >= ?1 AND at < ?2 AND (?3 IS NULL OR project = ?3) ORDER BY id DESC LIMIT ?4",
    )
    .all(span.since, span.until, span.project ?? null, limit)
    .map(({ at, project, entry }) => ({ ...JSON.parse(String(entry)), at, project }));
}

export function tokensText({ inputTokens, outputTokens }: Usage): string {
  return `${inputTokens} in, ${outputTokens} out`;
}
