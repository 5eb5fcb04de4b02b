import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkDatabases, openDatabase, transaction } from "../../src/platform/database.ts";
import { sandbox } from "../support/sandbox.ts";

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";
const failure = (code) => expect.objectContaining({ code });

function open(path, migrations = [FIRST]) {
  const db = openDatabase(path, "notes", migrations);
  onTestFinished(() => void (db.isOpen && db.close()));
  return db;
}

/** A database whose bytes from `start` to `end` are overwritten. */
function damaged(start, end?) {
  const box = sandbox();
  const path = join(box.home, "notes.db");
  open(path).close();
  box.write(path, readFileSync(path).fill(7, start, end));
  return { home: box.home, path };
}

test("migrations run once, and a database from a newer Deskhand is refused", () => {
  const path = sandbox().path("notes.db");
  open(path).close();
  const db = open(path, [FIRST, "ALTER TABLE notes ADD done INTEGER DEFAULT 0"]);
  expect(db.prepare("SELECT * FROM notes").all()).toEqual([{ text: "kept", done: 0 }]);
  expect(() => open(path)).toThrow(failure("platform.newer_format"));
});

test("a transaction that throws changes nothing", () => {
  const db = open(sandbox().path("notes.db"));
  expect(() => transaction(db, () => db.exec("DELETE FROM notes; SELECT * FROM missing"))).toThrow("no such table");
  expect(db.prepare("SELECT * FROM notes").all()).toHaveLength(1);
});

test("a damaged header is a coded failure, and the file is left as it is", () => {
  const { path } = damaged(0, 200);
  const before = readFileSync(path);
  expect(() => open(path)).toThrow(failure("platform.database_damaged"));
  expect(readFileSync(path)).toEqual(before);
});

test("damage in a table is a coded failure when it is read, and a check finds it before", () => {
  const { home, path } = damaged(3 * 4096);
  open(join(home, "sound.db")).close();
  expect(checkDatabases(home)).toEqual([
    { path, failure: failure("platform.database_damaged") },
    { path: join(home, "sound.db") },
  ]);
  const db = open(path);
  expect(() => db.prepare("SELECT * FROM notes").all()).toThrow(`${path} is damaged`);
});

test("a write that returns a row fails if its commit does", () => {
  const db = open(join(sandbox().home, "notes.db"), [
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, parent REFERENCES notes DEFERRABLE INITIALLY DEFERRED)",
  ]);
  const add = db.prepare("INSERT INTO notes (parent) VALUES (?) RETURNING id");
  expect(add.get(null)).toEqual({ id: 1 });
  expect(() => add.get(9)).toThrow("FOREIGN KEY");
});
