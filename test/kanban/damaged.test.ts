import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, test } from "vitest";
import { openBoard } from "../../src/kanban/board.ts";
import { createTask } from "../../src/kanban/create.ts";
import { projectOf } from "../../src/kanban/project.ts";
import { daemonSandbox } from "../companion/daemon.ts";
import { call, scriptedModel } from "../support/model.ts";
import { eventsOf } from "../support/sandbox.ts";

/** A board with one task, in which the first page of a table is overwritten. The file's header is on sqlite_schema's. */
function damagedBoard(table) {
  const box = daemonSandbox();
  const path = join(box.home, "board.db");
  const board = openBoard({ path });
  createTask(board, "a", projectOf(box.project), { title: "One" });
  board.close();
  const database = new DatabaseSync(path);
  const page = database.prepare("SELECT rootpage FROM sqlite_schema WHERE name = ?").get(table)?.rootpage ?? 1;
  const size = database.prepare("PRAGMA page_size").get().page_size;
  database.close();
  writeFileSync(path, readFileSync(path).fill(7, (page - 1) * size, page * size));
  return { box, path };
}

describe.each(["sqlite_schema", "counts", "sessions"])("a board with damage in %s", (table) => {
  test("gives a session one warning, and does not stop it", async () => {
    const { box, path } = damagedBoard(table);
    box.write("a.txt", "text");
    const model = await scriptedModel([call("files__read", { path: "a.txt" }), "It says text."]);
    box.configure({ model: model.config });
    const { code, stdout } = await box.run(["run", "--json", "Read the file"]);
    const warnings = eventsOf(stdout).filter(({ type }) => type === "warning");
    expect(warnings).toEqual([{ type: "warning", message: expect.stringContaining(`${path} is damaged`) }]);
    expect(code).toBe(0);
  });

  test("is named by `deskhand board`, with what to do and no stack", async () => {
    const { box, path } = damagedBoard(table);
    const before = readFileSync(path);
    const { code, stderr } = await box.run(["board", "--no-open"]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^[^\n]*board\.db is damaged[^\n]*move it away[^\n]*\n$/);
    expect(readFileSync(path).equals(before)).toBe(true);
  });
});
