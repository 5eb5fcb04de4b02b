// The record of what `work` did, which the report and the board's page show.

import type { AwayEntry } from "../../kanban/away.ts";
import { learnOrigins, sentence } from "../../messages/index.ts";
import { originsOf } from "../../messages/origins.ts";
import type { Usage } from "../../model/types.ts";
import { openDatabase } from "../../platform/database.ts";
import { jobsFile } from "../../scheduler/store.ts";
import type { Told } from "../told.ts";

const MIGRATIONS = [
  `CREATE TABLE work_journal (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, project TEXT NOT NULL, entry TEXT NOT NULL);
   CREATE INDEX work_journal_at ON work_journal (at);`,
];

const open = (home: string) => openDatabase(jobsFile(home), "work", MIGRATIONS);

type NewEntry = Omit<AwayEntry, "at" | "project">;

export function recordWork(home: string, project: string, entry: NewEntry): void {
  const origins = originsOf(entry.title, entry.detail, entry.facts?.Review, entry.facts?.Tokens);
  using database = open(home);
  database
    .prepare("INSERT INTO work_journal (at, project, entry) VALUES (unixepoch(), ?, ?)")
    .run(project, JSON.stringify({ ...entry, origins }));
}

export function workEntries(
  home: string,
  span: { since: number; until: number; project?: string },
  limit: number,
  told: Told,
): AwayEntry[] {
  using database = open(home);
  return database
    .prepare(
      "SELECT * FROM work_journal WHERE at >= ?1 AND at < ?2 AND (?3 IS NULL OR project = ?3) ORDER BY id DESC LIMIT ?4",
    )
    .all(span.since, span.until, span.project ?? null, limit)
    .map(({ at, project, entry }) => ({ ...toldEntry(String(entry), told), at, project }) as AwayEntry);
}

function toldEntry(stored: string, told: Told): NewEntry {
  const { origins, ...entry }: NewEntry & { origins?: unknown } = JSON.parse(stored);
  learnOrigins(origins);
  const { facts, detail } = entry;
  // The title of a task is the user's own text.
  if (!facts?.Task) entry.title = told(entry.title);
  if (detail) entry.detail = told(detail);
  if (facts?.Review) facts.Review = told(facts.Review);
  if (facts?.Tokens) facts.Tokens = told(facts.Tokens);
  return entry;
}

/** Lets `tell` translate the latest ending of each of these tasks. */
export function learnWorkOn(tasks: string[], home: string): void {
  if (tasks.length === 0) return;
  using database = open(home);
  const latest = database.prepare(
    `SELECT max(id), entry -> '$.origins' AS origins FROM work_journal
     WHERE entry ->> '$.facts.Task' IN (SELECT value FROM json_each(?)) GROUP BY entry ->> '$.facts.Task'`,
  );
  for (const { origins } of latest.all(JSON.stringify(tasks))) learnOrigins(JSON.parse(String(origins)));
}

export function tokensText({ inputTokens, outputTokens }: Usage): string {
  return sentence("jobs.tokens", { input: inputTokens, output: outputTokens });
}
