import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { draftBeside, removeDrafts } from "../../src/platform/drafts.ts";
import { sandbox } from "../support/sandbox.ts";

test("drafts are removed and nothing else, also past one that cannot be", () => {
  const box = sandbox({ "a.txt": "mine", ".deskhand-notes.tmp": "mine" });
  // A folder stands in for a file that another program holds, since neither can be removed as a file.
  const held = box.path(".deskhand-0123456789ab.tmp");
  mkdirSync(held);
  writeFileSync(draftBeside(box.path("a.txt")), "ha");
  removeDrafts(box.project);
  expect(readdirSync(box.project).sort()).toEqual([basename(held), ".deskhand-notes.tmp", "a.txt"]);
});

test("the draft of another process stays for as long as that process lives", async () => {
  const box = sandbox();
  const drafts = new URL("../../src/platform/drafts.ts", import.meta.url);
  const script = `require("fs").writeFileSync(require(${JSON.stringify(fileURLToPath(drafts))}).draftBeside("a.txt"), "ha");
    console.log("written");
    process.stdin.resume();`;
  const writer = spawn(process.execPath, ["-e", script], { cwd: box.project });
  await once(writer.stdout, "data");
  removeDrafts(box.project);
  expect(readdirSync(box.project)).toHaveLength(1);
  writer.kill("SIGKILL");
  await once(writer, "exit");
  removeDrafts(box.project);
  expect(readdirSync(box.project)).toEqual([]);
});
