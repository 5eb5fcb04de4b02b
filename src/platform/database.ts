import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { Failure } from "./errors.ts";
import { ensureFolder } from "./home.ts";
import { refuseSpecialFile } from "./regular-file.ts";
import { sleepSync } from "./sleep.ts";
import { isBusy, namingFile } from "./sqlite-errors.ts";
import { checkVersion } from "./stored.ts";

const BUSY_MS = 30_000;

/** Damage shows only when the bad page is read, so every statement needs `namingFile`, not just the first. */
class NamedDatabase extends DatabaseSync {
  readonly #path: string;

  constructor(path: string) {
    super(path, { timeout: BUSY_MS });
    this.#path = path;
  }

  override exec(sql: string): void {
    namingFile(this.#path, () => super.exec(sql));
  }

  override prepare(sql: string): StatementSync {
    const statement = namingFile(this.#path, () => super.prepare(sql));
    for (const name of ["all", "get", "run"] as const) {
      const method = statement[name];
      const named = (...values: unknown[]) => namingFile(this.#path, () => Reflect.apply(method, statement, values));
      Object.assign(statement, { [name]: named });
    }
    // `get` stops at the first row, and never tells if the commit after it fails, as on a full disk.
    if (/\bRETURNING\b/i.test(sql))
      statement.get = (...values: unknown[]) => Reflect.apply(statement.all, statement, values)[0];
    return statement;
  }
}

function connect(path: string): DatabaseSync {
  refuseSpecialFile(path);
  return namingFile(path, () => new NamedDatabase(path));
}

/** Reads every database in the home folder through, and gives each with its failure if it has one. */
export function checkDatabases(home: string): { path: string; failure?: Failure }[] {
  const names = globSync(["*.db", "projects/*/*.sqlite"], { cwd: home }).sort();
  return names.map((name) => {
    const path = join(home, name);
    try {
      checkIntegrity(path);
      return { path };
    } catch (error) {
      if (error instanceof Failure) return { path, failure: error };
      return { path, failure: new Failure("platform.database_unusable", { path, cause: error as Error }) };
    }
  });
}

export function checkIntegrity(path: string): void {
  const db = connect(path);
  try {
    const verdict = String(db.prepare("PRAGMA integrity_check(1)").get()?.integrity_check);
    if (verdict === "ok") return;
    throw new Failure("platform.database_damaged", { path, cause: verdict.split("\n").at(-1) ?? verdict });
  } finally {
    db.close();
  }
}

/**
 * Opens a database that several processes share, and brings one part of it up to date.
 * `migrations[n]` takes the part from version n to n + 1, so a released entry never changes.
 */
export function openDatabase(path: string, part: string, migrations: readonly string[]): DatabaseSync {
  ensureFolder(dirname(path));
  const db = connect(path);
  try {
    enterWal(db);
    db.exec("PRAGMA synchronous = NORMAL");
    db.exec("CREATE TABLE IF NOT EXISTS versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL)");
    migrate(db, path, part, migrations);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** SQLite does not wait for the lock that this switch needs, so two first opens can collide. */
function enterWal(db: DatabaseSync): void {
  for (const deadline = Date.now() + BUSY_MS; ; ) {
    try {
      db.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      sleepSync(10);
    }
  }
}

function migrate(db: DatabaseSync, path: string, part: string, migrations: readonly string[]): void {
  const current = (): number =>
    Number(db.prepare("SELECT version FROM versions WHERE part = ?").get(part)?.version ?? 0);
  if (current() === migrations.length) return;
  transaction(db, () => {
    checkVersion(path, current(), migrations.length);
    for (const step of migrations.slice(current())) db.exec(step);
    db.prepare("INSERT OR REPLACE INTO versions VALUES (?, ?)").run(part, migrations.length);
  });
}

/** All or nothing. It takes the write lock first, so it never fails halfway on a lock. Inside another, it joins it. */
export function transaction<T>(db: DatabaseSync, work: () => T): T {
  if (db.isTransaction) return work();
  db.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    db.exec("COMMIT");
    return result;
  } catch (error) {
    if (db.isTransaction) db.exec("ROLLBACK");
    throw error;
  }
}
