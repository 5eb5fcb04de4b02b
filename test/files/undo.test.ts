import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { undoLastTurn } from "../../src/checkpoints/revert.ts";
import { hashOf } from "../../src/checkpoints/state.ts";
import { journals } from "../../src/checkpoints/turns.ts";
import { workbench } from "./workbench.ts";

const project = workbench("files", ["write"]);

function contents({ project }) {
  const describe = (path, stats = lstatSync(path)) =>
    stats.isFile() ? `${stats.mode} ${readFileSync(path, "hex")}` : stats.isSymbolicLink() && readlinkSync(path);
  return Object.fromEntries(
    readdirSync(project, { recursive: true }).map((name) => [name, describe(join(project, name))]),
  );
}

test("any turn of writes, moves and deletes is taken back whole", async () => {
  const path = fc.constantFrom("a", "b", "d", "d/a", "d/e/f", "新/文件");
  const step = fc.oneof(
    fc.tuple(fc.constant("write"), fc.record({ path, content: fc.string({ maxLength: 3 }) })),
    fc.tuple(fc.constant("move"), fc.record({ from: path, to: path })),
    fc.tuple(fc.constant("delete"), fc.record({ path })),
  );
  const holds = async (steps) => {
    const box = project({ a: "1\r\n", "d/a": Buffer.of(0, 255), "d/run": "#!" });
    chmodSync(box.path("d/run"), 0o755);
    symlinkSync("nowhere", box.path("d/link"));
    const before = contents(box);
    await box.call("read", { path: "a" });
    for (const [tool, args] of steps) await box.call(tool, args);
    undoLastTurn(box);
    expect(contents(box)).toEqual(before);
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 8 }), holds), {
    seed: 20261225,
    numRuns: 80,
  });
});

test("the command goes back a turn at a time, and says what is not covered", async () => {
  const box = project({ a: "0" });
  await box.call("read", { path: "a" });
  for (const turn of [1, 2]) {
    box.scope.turn = turn;
    await box.call("write", { path: "a", content: String(turn) });
  }
  expect(await box.run(["undo"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Undid turn 2\.\na: restored\nNot covered: .*ignored files/),
  });
  expect(box.read("a")).toBe("1");
  expect(undoLastTurn(box).outcome).toBe("undone");
  expect(box.read("a")).toBe("0");
  expect(undoLastTurn(box).outcome).toBe("nothing");
  expect(await box.run(["undo"])).toMatchObject({ code: 1, stdout: expect.stringContaining("no file changes") });
});

test("what the user changed or made since is left alone", async () => {
  const box = project({ a: "old", b: "old", gone: "old" });
  for (const path of ["a", "b"]) await box.call("read", { path });
  for (const path of ["a", "b", "new/c"]) await box.call("write", { path, content: "agent" });
  await box.call("delete", { path: "gone" });
  for (const path of ["a", "new/mine", "gone"]) box.write(path, "user");
  expect(undoLastTurn(box)).toMatchObject({ outcome: "partial", text: expect.stringContaining("Left a alone") });
  expect(["a", "b", "new/mine", "gone"].map(box.read)).toEqual(["user", "old", "user", "user"]);
  expect(readdirSync(box.path("new"))).toEqual(["mine"]);
});

test("a lost copy stops the whole undo", async () => {
  const box = project({ a: "old" });
  await box.call("read", { path: "a" });
  for (const path of ["a", "b"]) await box.call("write", { path, content: "agent" });
  rmSync(join(journals(box)[0].folder, hashOf("old")));
  expect(() => undoLastTurn(box)).toThrow(/Nothing was undone/);
  expect(["a", "b"].map(box.read)).toEqual(["agent", "agent"]);
});

test("a file that cannot be put back holds up no other, and its copy is kept for another try", async () => {
  const box = project({ a: "old", "d/b": "old" });
  await box.call("read", { path: "a" });
  for (const content of ["first", "second"]) await box.call("write", { path: "a", content });
  await box.call("delete", { path: "d" });
  box.write("d", "in the way");
  expect(undoLastTurn(box)).toMatchObject({ outcome: "failed", text: expect.stringContaining("undo again") });
  expect(["a", "d"].map(box.read)).toEqual(["old", "in the way"]);
  rmSync(box.path("d"));
  expect(undoLastTurn(box).complete).toBe(true);
  expect(box.read("d/b")).toBe("old");
});
