import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { checkIntegrity, openDatabase, transaction } from "../platform/database.ts";
import { homeFolder } from "../platform/home.ts";
import { MIGRATIONS, ORIGINS_TABLE } from "./schema.ts";
import { holdsWord } from "./word-match.ts";

export interface BoardOptions {
  path?: string;
  /** Unix seconds. */
  now?: () => number;
}

export function unixNow(): number {
  return Math.floor(Date.now() / 1000);
}

/** An open connection to the board's database. The board's rules are in the functions that take a `Board`. */
export class Board {
  readonly path: string;
  readonly now: () => number;
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string, now: () => number) {
    this.#database = openDatabase(path, "kanban", MIGRATIONS);
    this.#database.exec(ORIGINS_TABLE);
    this.#database.function("holds_word", { deterministic: true }, (text, word) =>
      Number(holdsWord(String(text), String(word))),
    );
    this.path = path;
    this.now = now;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: SQLInputValue[]): Value[] {
    return this.all<Record<string, Value>>(sql, ...values).map((row) => Object.values(row)[0] as Value);
  }

  /** Returns the rowid of the last insert. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(...values).lastInsertRowid);
  }

  /** All or nothing. Inside another write it joins that one. */
  write<Result>(work: () => Result): Result {
    const result = transaction(this.#database, work);
    if (!this.#database.isTransaction) touch(this.path);
    return result;
  }

  close(): void {
    this.#database.close();
  }

  #prepared(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

/** Tells a watcher of a commit. Windows does not report writes to a file that is held open. */
function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // The watcher also polls.
  }
}

function boardPath(): string {
  return join(homeFolder(), "board.db");
}

export function openBoard({ path = boardPath(), now = unixNow }: BoardOptions = {}): Board {
  return new Board(path, now);
}

/** For readers, who should not leave a database behind in a home folder that never had a task. */
export function openExistingBoard({ path = boardPath(), now }: BoardOptions = {}): Board | undefined {
  return existsSync(path) ? openBoard({ path, now }) : undefined;
}

/** Throws if there is a board and any part of it is damaged. It reads the whole file. */
export function checkBoard(): void {
  if (existsSync(boardPath())) checkIntegrity(boardPath());
}
