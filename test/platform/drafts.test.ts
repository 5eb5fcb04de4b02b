import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { draftBeside, removeDrafts } from "../../src/platform/drafts.ts";
import { sandbox } from "../support/sandbox.ts";

test("drafts are removed and nothing else, also past one that cannot be", () => {
  const box = sandbox({ "a.txt": "mine", ".deskhand-notes.tmp": "mine" });
  // A folder stands in for a file that another program holds, since neither can be removed as a file.
  const held = box.path(".deskhand-000000000000.tmp");
  mkdirSync(held);
  writeFileSync(draftBeside(box.path("a.txt")), "ha");
  removeDrafts(box.project);
  expect(readdirSync(box.project).sort()).toEqual([basename(held), ".deskhand-notes.tmp", "a.txt"]);
});
