// The content of the project's files as it was last seen, and what each folder held then. A command overwrites files
// without warning, so their content has to be here beforehand. It is only a cache: without it, the next scan is slow.
import { globSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { openDatabase, transaction } from "../platform/database.ts";
import { Failure } from "../platform/errors.ts";
import { storeOf, type Workspace } from "./turns.ts";

const FILE = "mirror.db";
const UNUSED_DAYS = 30;
/** Writes wait in memory until there are this many bytes. */
const BATCH_BYTES = 8e6;
const SCHEMA = `
  CREATE TABLE contents (hash TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL);
  CREATE TABLE folders (path TEXT PRIMARY KEY, listing TEXT NOT NULL);`;

export class Mirror {
  readonly #db: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  #waiting: (() => void)[] = [];
  #waitingBytes = 0;

  constructor(workspace: Workspace) {
    const path = join(storeOf(workspace), FILE);
    const modified = statSync(path, { throwIfNoEntry: false });
    if (!modified) removeUnused(workspace.home);
    this.#db = openDatabase(path, "mirror", [SCHEMA]);
    // Waiting for the disk is not worth it for a cache, whose content is checked against its hash.
    this.#db.exec("PRAGMA synchronous = OFF");
  }

  /** The bytes that its content takes, with what no file holds any longer. */
  get bytes(): number {
    const size = "SELECT (page_count - freelist_count) * page_size AS bytes";
    const { bytes } = this.#sql(`${size} FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).get() ?? {};
    return Number(bytes);
  }

  content(hash: string): Uint8Array | undefined {
    return this.#sql("SELECT bytes FROM contents WHERE hash = ?").get(hash)?.bytes as Uint8Array | undefined;
  }

  keep(hash: string, bytes: Uint8Array): void {
    this.#later(bytes.length, () => this.#sql("INSERT OR IGNORE INTO contents VALUES (?, ?)").run(hash, bytes));
  }

  listings<T>(): Map<string, T> {
    const rows = this.#sql("SELECT path, listing FROM folders").all();
    return new Map(rows.map(({ path, listing }) => [String(path), JSON.parse(String(listing))]));
  }

  /** With no listing, the folder is forgotten. */
  setListing(path: string, listing?: object): void {
    const text = listing && JSON.stringify(listing);
    this.#later(text?.length ?? 0, () =>
      text
        ? this.#sql("INSERT OR REPLACE INTO folders VALUES (?, ?)").run(path, text)
        : this.#sql("DELETE FROM folders WHERE path = ?").run(path),
    );
  }

  keepOnly(hashes: ReadonlySet<string>): void {
    for (const { hash } of this.#sql("SELECT hash FROM contents").all()) {
      if (!hashes.has(String(hash)))
        this.#later(0, () => this.#sql("DELETE FROM contents WHERE hash = ?").run(String(hash)));
    }
    this.flush();
  }

  flush(): void {
    const writes = this.#waiting;
    this.#waiting = [];
    this.#waitingBytes = 0;
    if (writes.length > 0) transaction(this.#db, () => writes.forEach((write) => void write()));
  }

  close(): void {
    this.#db.close();
  }

  #later(bytes: number, write: () => void): void {
    this.#waiting.push(write);
    this.#waitingBytes += bytes;
    if (this.#waitingBytes > BATCH_BYTES) this.flush();
  }

  #sql(text: string): StatementSync {
    const statement = this.#statements.get(text) ?? this.#db.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }
}

export const isDamage = (error: unknown): boolean =>
  error instanceof SyntaxError || (error instanceof Failure && error.code === "platform.database_damaged");

export function removeMirror(store: string): void {
  for (const ending of ["", "-wal", "-shm"]) rmSync(join(store, FILE + ending), { force: true });
}

/** Other projects' mirrors go once they have lain unused, or a home folder would grow with every project. */
function removeUnused(home: string): void {
  for (const name of globSync(`projects/*/undo/${FILE}`, { cwd: home })) {
    const store = dirname(join(home, name));
    // Opening the database makes a file beside it, and so changes the folder's time.
    if (statSync(store).mtimeMs < Date.now() - UNUSED_DAYS * 86_400_000) removeMirror(store);
  }
}
