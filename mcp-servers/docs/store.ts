import { basename, extname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { openDatabase, transaction } from "../../src/platform/database.ts";
import type { Problem } from "./folders.ts";
import type { Section } from "./sections.ts";
import { expressionOf, indexable, type Query } from "./terms.ts";

const MIGRATIONS = [
  `CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, problem TEXT) WITHOUT ROWID;
   CREATE TABLE sections (
     id INTEGER PRIMARY KEY, path TEXT NOT NULL, number INTEGER NOT NULL,
     heading TEXT NOT NULL, page INTEGER, text TEXT NOT NULL
   );
   CREATE INDEX sections_by_path ON sections (path, number);
   CREATE VIRTUAL TABLE terms USING fts5(
     name, heading, body, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
   );`,
];

/** A word in this many sections is a common one. */
const COMMON = 3000;

export interface Extracted {
  path: string;
  stamp: string;
  sections: Section[];
  problem?: string;
}

export interface Hit extends Section {
  path: string;
  /** The section's place in its file, from 1. */
  number: number;
}

/** The full-text index of one project's documents. Several processes may have it open. */
export class Store {
  readonly #db: DatabaseSync;

  constructor(path: string) {
    this.#db = openDatabase(path, "docs", MIGRATIONS);
  }

  /** It changes when another process writes. */
  revision(): unknown {
    return this.#db.prepare("PRAGMA data_version").get()?.data_version;
  }

  stamps(): Map<string, string> {
    const rows = this.#db.prepare("SELECT path, stamp FROM files").all();
    return new Map(rows.map(({ path, stamp }) => [String(path), String(stamp)]));
  }

  problems(): Problem[] {
    return this.#db.prepare("SELECT path, problem FROM files WHERE problem NOTNULL").all() as unknown as Problem[];
  }

  remove(paths: string[]): void {
    if (paths.length === 0) return;
    const statements = [
      "DELETE FROM terms WHERE rowid IN (SELECT id FROM sections WHERE path = ?)",
      "DELETE FROM sections WHERE path = ?",
      "DELETE FROM files WHERE path = ?",
    ].map((sql) => this.#db.prepare(sql));
    transaction(this.#db, () => {
      for (const path of paths) for (const statement of statements) statement.run(path);
    });
  }

  put(files: Extracted[]): void {
    const addFile = this.#db.prepare("INSERT INTO files VALUES (?, ?, ?)");
    const addSection = this.#db.prepare("INSERT INTO sections VALUES (NULL, ?, ?, ?, ?, ?)");
    const addTerms = this.#db.prepare("INSERT INTO terms (rowid, name, heading, body) VALUES (?, ?, ?, ?)");
    transaction(this.#db, () => {
      this.remove(files.map(({ path }) => path));
      for (const { path, stamp, sections, problem } of files) {
        addFile.run(path, stamp, problem ?? null);
        const name = indexable(basename(path, extname(path)));
        for (const [index, { heading, page, text }] of sections.entries()) {
          const { lastInsertRowid } = addSection.run(path, index + 1, heading, page, text);
          addTerms.run(lastInsertRowid, name, indexable(heading), indexable(text));
        }
      }
    });
  }

  /** The file's sections, unless it has changed since they were stored. */
  sections(path: string, stamp: string): Section[] {
    const sql =
      "SELECT heading, page, text FROM sections JOIN files USING (path) WHERE path = ? AND stamp = ? ORDER BY number";
    return this.#db.prepare(sql).all(path, stamp) as unknown as Section[];
  }

  /** Sections with the query as typed come first, then those with all its words. Failing both, any word will do. */
  search({ phrases, words, fragments }: Query, limit: number): { hits: Hit[]; partial: boolean } {
    const exact = phrases.map(expressionOf).join(" AND ");
    const loose = words.map(expressionOf).join(" AND ");
    const hits = this.#ranked(exact, limit);
    if (hits.length < limit && loose !== exact)
      hits.push(...this.#ranked(`(${loose}) NOT (${exact})`, limit - hits.length));
    if (hits.length > 0 || fragments.length < 2) return { hits, partial: false };
    // Common words such as "the" are slow to rank and say little, so they are dropped if the query has rarer ones.
    const count = this.#db.prepare(`SELECT count(*) AS n FROM (SELECT 1 FROM terms(?) LIMIT ${COMMON})`);
    const found = fragments.map(expressionOf).map((term) => ({ term, n: Number(count.get(term)?.n) }));
    const rare = found.filter(({ n }) => n > 0 && n < COMMON);
    const any = (rare.length > 0 ? rare : found).map(({ term }) => term).join(" OR ");
    return { hits: this.#ranked(any, limit), partial: true };
  }

  close(): void {
    this.#db.close();
  }

  #ranked(expression: string, limit: number): Hit[] {
    const best = "SELECT rowid AS id, bm25(terms, 2, 5, 1) AS score FROM terms(?) ORDER BY score LIMIT ?";
    const sql = `SELECT path, number, heading, page, text FROM (${best}) JOIN sections USING (id) ORDER BY score, id`;
    return this.#db.prepare(sql).all(expression, limit) as unknown as Hit[];
  }
}
