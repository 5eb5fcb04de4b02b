// Edits, commands, undo and redo.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { processesOf } from "../../test/support/processes.ts";
import type { Stage, Workload } from "./stage.ts";

const text = (name) => `${name} begins\n${`${name} 的一行\n`.repeat(300)}`;
const FILES = ["a.txt", "b.txt", "c.txt", "old/d.txt", "old/e.txt", "f.txt", "g.txt"];

const EDITS = [
  () => ["files__edit", { path: "a.txt", old_string: "begins", new_string: "starts" }, /^Edited/],
  () => ["files__write", { path: "new/deep/n.txt", content: text("n") }, /^Created/],
  () => ["files__move", { from: "b.txt", to: "moved/b.txt" }, /^Moved/],
  () => ["files__delete", { path: "old" }, /^Deleted/],
];
const COMMANDS = ["sed -i s/begins/starts/ c.txt && rm f.txt", "mkdir made && mv g.txt made && ln -s c.txt link"].map(
  (command) => () => ["shell__run", { command }, /Exit code 0/],
);

const isDraft = (path) => /\.deskhand-\w+\.tmp$/.test(path);

/** Each path is as it is in one of the trees. A kill may leave a draft beside a file, until the next undo or redo. */
function assertAmong(found, trees, what) {
  for (const path of new Set([found, ...trees].flatMap(Object.keys))) {
    const isKnown = isDraft(path) || trees.some((tree) => tree[path] === found[path]);
    assert(isKnown, `${what}: ${path} ${path in found ? `has ${found[path].length} characters` : "is missing"}`);
  }
}

function assertSame(found, tree, what) {
  assertAmong(found, [tree], what);
  assert(!Object.keys(found).some(isDraft), `${what}: a draft is left`);
}

/** Plays the calls with no fault, and gives the project before each and after the last. */
async function rehearse(stage: Stage, calls) {
  for (const name of FILES) stage.box.write(name, text(name));
  stage.keep();
  const trees = [];
  const { isComplete, said } = await stage.turn(calls, () => trees.push(stage.tree()));
  assert(isComplete, said);
  return trees;
}

async function assertSessionGoesOn(stage: Stage, { acknowledged, wasAsked }) {
  stage.script = () => "Here.";
  const next = await stage.run("run", "Again", ...stage.model.flags, ...(wasAsked ? ["--continue"] : []));
  assert.equal(next.code, 0, `the next run: ${next.said}`);
  assert.deepEqual(stage.model.results().slice(0, acknowledged.length), acknowledged, "the session lost a result");
}

function turnOf(name, kills, calls): Workload {
  return {
    name,
    kills,
    async prepare(stage) {
      const trees = await rehearse(stage, calls);
      return async () => {
        const turn = await stage.turn(calls);
        const done = turn.acknowledged.length;
        const judge = async (coin) => {
          // A server that has lost its agent ends by itself.
          for (let tries = 0; processesOf(stage.box).length > 0; await sleep(100)) assert(++tries < 900, "an orphan");
          assertAmong(stage.tree(), trees.slice(done, done + 2), "after the fault");
          if (coin) await assertSessionGoesOn(stage, turn);
          const undo = await stage.run("undo", "--json");
          assert.match(undo.stdout, /"outcome": ?"(undone|nothing)"/, `undo: ${undo.said}`);
          if (calls === EDITS || (turn.isComplete && !/Undo does not cover/.test(turn.said))) {
            return assertSame(stage.tree(), trees[0], "after undo");
          }
          // The manual leaves out a command that was cut off, and one for which the user was warned.
          const covered = /Undo does not cover/.test(turn.said) ? 0 : done;
          const found = stage.tree();
          assertAmong(found, trees, "after undo");
          for (const path of Object.keys({ ...trees[0], ...trees[covered] })) {
            if (trees[0][path] !== trees[covered][path])
              assert(found[path] === trees[0][path], `${path} is not undone`);
          }
        };
        const isCovered = !/Undo does not cover/.test(turn.said);
        return { isComplete: turn.isComplete && isCovered, said: turn.said, judge };
      };
    },
  };
}

function replayOf(name: "undo" | "redo", kills): Workload {
  return {
    name,
    kills,
    async prepare(stage) {
      const trees = await rehearse(stage, [...EDITS, ...COMMANDS]);
      const goals = { undo: trees[0], redo: trees.at(-1) };
      if (name === "redo") assert.equal((await stage.run("undo")).code, 0);
      stage.keep();
      return async () => {
        const { code, said } = await stage.run(name);
        const judge = async (coin) => {
          assertAmong(stage.tree(), code === 0 ? [goals[name]] : Object.values(goals), "after the fault");
          const next = coin ? "undo" : "redo";
          const ended = await stage.run(next, "--json");
          assert.match(ended.stdout, /"outcome": ?"(undone|redone|nothing)"/, `${next}: ${ended.said}`);
          assertSame(stage.tree(), goals[next], `after ${next}`);
        };
        return { isComplete: code === 0, said, judge };
      };
    },
  };
}

export const fileWorkloads = [
  turnOf("edits", 200, EDITS),
  turnOf("commands", 120, COMMANDS),
  replayOf("undo", 170),
  replayOf("redo", 170),
];
