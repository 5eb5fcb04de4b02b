import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sessionDiff } from "../../src/checkpoints/diff.ts";
import { listTurns, redo, undo } from "../../src/checkpoints/revert.ts";
import { journals, storeOf } from "../../src/checkpoints/turns.ts";
import { builtInServer, openServer, scopeOf } from "../support/mcp.ts";
import { openSandbox, sandbox } from "../support/sandbox.ts";
import { treeOf } from "./tree.ts";

const shared = openSandbox();
const servers = {};
beforeAll(async () => {
  for (const name of ["files", "shell"])
    servers[name] = await openServer(shared, name, { answer: () => ({ action: "accept" }) });
});
afterAll(async () => {
  await Promise.all(Object.values(servers).map((server) => server.close()));
  shared.remove();
});

function project(files, config = {}) {
  const box = { ...sandbox(files, { DESKHAND_HOME: shared.home }), home: shared.home };
  const scope = scopeOf(box, { permissions: { allow: ["write", "execute"] }, ...config }, { attended: true });
  const call = (server, tool, args) => servers[server].call(tool, args, scope);
  const shell = (command) => call("shell", "run", { command });
  const turn = (command, prompt = command) => {
    Object.assign(scope, { turn: scope.turn + 1, prompt });
    return shell(command);
  };
  return { ...box, scope, call, shell, turn, tree: () => treeOf(box.project) };
}

const START = { a: "1\r\n", b: "2", "d/a": Buffer.of(0, 255), "d/e/f": "" };
const path = fc.constantFrom("a", "b", "c", "d", "d/a", "d/e", "d/e/f", "新/文件");
const word = fc.constantFrom("x", "y", "zz");
const command = fc
  .tuple(fc.nat(7), path, path, word)
  .map(
    ([kind, p, q, text]) =>
      [
        `echo ${text} >${p}`,
        `echo ${text} >>${p}`,
        `mv ${p} ${q}`,
        `rm -r ${p}`,
        `mkdir -p ${p}`,
        `cp -r ${p} ${q}`,
        `test -f ${p} && chmod +x ${p}`,
        `ln -s nowhere/${text} ${p}`,
      ][kind],
  );
const action = fc.oneof(
  command.map((line) => ["shell", "run", { command: line }]),
  fc.record({ path, content: word }).map((args) => ["files", "write", args]),
  fc.record({ from: path, to: path }).map((args) => ["files", "move", args]),
  fc.record({ path }).map((args) => ["files", "delete", args]),
);

async function act(box, [server, tool, args]) {
  if (tool === "write") await box.call("files", "read", { path: args.path });
  await box.call(server, tool, args);
}

test("after any turns of file tools and commands, undo and redo give the exact bytes", async () => {
  const holds = async (turns) => {
    const box = project(START);
    const trees = new Map();
    for (const actions of turns) {
      trees.set(++box.scope.turn, box.tree());
      for (const each of actions) await act(box, each);
    }
    const last = box.tree();
    const listed = listTurns(box);
    for (const { sessionTurn } of listed.toReversed()) {
      const preview = undo(box, { dryRun: true });
      const report = undo(box);
      expect([report.outcome, box.tree()]).toEqual(["undone", trees.get(sessionTurn)]);
      expect(preview.text.replace("Would undo", "Undid")).toBe(report.text);
    }
    expect(box.tree()).toEqual(trees.get(2));
    while (redo(box).found);
    expect(box.tree()).toEqual(last);
    if (listed.length === 0) return;
    undo(box, { to: listed[0].number });
    expect(box.tree()).toEqual(trees.get(2));
    redo(box);
    expect(box.tree()).toEqual(last);
  };
  const turns = fc.array(fc.array(action, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(turns, holds), { seed: 20261229, numRuns: Number(process.env.RUNS ?? 40) });
}, 600_000);

test("whenever the user edits, no undo or redo loses that edit", async () => {
  const step = fc.oneof(
    action,
    fc.tuple(fc.constant("user"), path),
    fc.constantFrom(["turn"], ["undo"], ["undo"], ["redo"]),
  );
  const holds = async (steps) => {
    const box = project(START);
    const edits = [];
    /** The user's texts that stand in a file just as the user wrote them. */
    const standing = () =>
      edits.filter((text) =>
        Object.values(box.tree()).some((content) => content.endsWith(` ${Buffer.from(text).toString("hex")}`)),
      );
    /** The agent may itself copy, move or overwrite the user's text, and its undo then rightly changes that. */
    let untouched = [];
    for (const [index, each] of [...steps, ["undo"], ["undo"], ["redo"]].entries()) {
      const [kind, name] = each;
      if (kind === "user") {
        const stats = box.tree()[name] ?? "";
        if (
          /^(folder|link)/.test(stats) ||
          (name.includes("/") && box.tree()[name.replace(/\/[^/]+$/, "")] !== "folder")
        )
          continue;
        edits.push(`mine ${index}`);
        untouched.push(edits.at(-1));
        box.write(name, edits.at(-1));
      } else if (kind === "undo" || kind === "redo") {
        const before = standing().filter((text) => untouched.includes(text));
        (kind === "undo" ? undo : redo)(box);
        expect(standing()).toEqual(expect.arrayContaining(before));
        box.scope.turn++;
      } else if (kind === "turn") box.scope.turn++;
      else {
        const before = standing();
        await act(box, each);
        untouched = untouched.filter((text) => !before.includes(text) || standing().includes(text));
      }
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 12 }), holds), {
    seed: 20261229,
    numRuns: Number(process.env.RUNS ?? 40),
  });
}, 600_000);

test("an edit of the user's between two commands of one turn is the user's, and is named", async () => {
  const box = project({ a: "0", b: "0", c: "0" });
  await box.turn("echo 1 >a; echo 1 >c");
  for (const name of ["b", "c"]) box.write(name, "mine");
  await box.shell("echo 2 >a");
  expect(undo(box)).toMatchObject({ outcome: "partial", text: expect.stringContaining("Left c alone") });
  expect(["a", "b", "c"].map(box.read)).toEqual(["0", "mine", "mine"]);
});

test("a kill at any point of an undo loses nothing, whichever way the user goes on", async () => {
  const names = Array.from({ length: 150 }, (_, n) => `f${n}`);
  const box = project(Object.fromEntries(names.map((name) => [name, name])));
  const before = box.tree();
  await box.turn("for f in f*; do echo more >>$f; cp $f new-$f; done; rm f7*");
  const after = box.tree();
  const marks = join(journals(box)[0].folder, "marks.jsonl");
  const marked = () => lstatSync(marks, { throwIfNoEntry: false })?.size ?? 0;
  for (const [round, bytes] of (
    await fc.sample(fc.integer({ min: 1, max: 20_000 }), { seed: 20261229, numRuns: 4 })
  ).entries()) {
    const { child, done } = box.start(["undo"]);
    for (const start = marked(); marked() < start + bytes; ) await sleep(1);
    child.kill("SIGKILL");
    await done;
    if (round % 2) {
      undo(box);
      expect(box.tree()).toEqual(before);
    }
    expect(redo(box).outcome).toBe("redone");
    expect(box.tree()).toEqual(after);
  }
});

test("git's index, stash and history stay as they are, and ignored files are left out", async () => {
  const box = project({ a: "0", ".gitignore": "*.log\n.env\n", ".env": "mine", "sub/.gitignore": "!kept.log\n" });
  execFileSync("sh", ["-c", "git init -q && git add a"], { cwd: box.project, env: box.env });
  const repository = treeOf(box.path(".git"));
  await box.turn("echo 1 >a; echo x >out.log; echo x >sub/kept.log; : >.gitignore");
  expect(listTurns(box)[0].files).toEqual([".gitignore", "a", "sub/kept.log"]);
  undo(box);
  expect([box.read("a"), box.read(".env"), box.read("out.log")]).toEqual(["0", "mine", "x\n"]);
  expect(treeOf(box.path(".git"))).toEqual(repository);
});

test.each(["mv .env settings", "mv .env taken && ln taken settings", "mv .env settings && sed -i s/m/m/ settings"])(
  "after %s, undo leaves the ignored file's text",
  async (line) => {
    const box = project({ ".gitignore": ".env\n", ".env": "mine", taken: "old" });
    await sleep(100);
    await box.turn(line);
    expect(undo(box).text).toContain("Left settings alone");
    expect([box.read("settings"), box.read("taken")]).toEqual(["mine", line.includes("taken") ? "mine" : "old"]);
  },
);

test("a folder that an ignored file keeps is named", async () => {
  const box = project({ ".gitignore": ".env\n", "app/.env": "mine", "app/a": "1" });
  await box.turn("mv app web");
  expect(undo(box).text).toContain("web/ stays, since it still holds .env");
  expect(box.read("app/a")).toBe("1");
});

test("the command lists, previews, goes back several turns and returns", async () => {
  const box = project({ a: "0" });
  for (const n of [1, 2, 3]) await box.turn(`printf ${n} >a`, `make it ${n}`);
  await box.turn("cat a");
  expect((await box.run(["undo", "--list"])).stdout).toMatch(/3 .*make it 3\n +a\n +2 .*make it 2\n.*make it 1/s);
  expect((await box.run(["undo", "--to", "2", "--dry-run"])).stdout).toMatch(
    /^Would undo turn 3.*turn 2: make it 2\na: restored/s,
  );
  expect(box.read("a")).toBe("3");
  expect((await box.run(["undo", "--to", "9"])).stderr).toContain("no turn 9");
  expect([(await box.run(["undo", "--to", "2"])).code, box.read("a")]).toEqual([0, "1"]);
  expect([(await box.run(["redo"])).code, box.read("a")]).toEqual([0, "3"]);
  expect((await box.run(["redo"])).code).toBe(1);
});

test("the diff has all that a session changed", async () => {
  const box = project({ a: "old\n", gone: "was\n", run: "" });
  await box.turn("echo new >a; rm gone; touch empty; chmod +x run; ln -s a link");
  const diff = sessionDiff(box, "test");
  for (const part of ["-old\n+new", "-was", "empty is new", "mode of run", "link is a link to a"])
    expect(diff).toContain(part);
});

test("a command that only looks makes no checkpoint", async () => {
  const box = project({ a: "0" });
  await box.turn("ls | wc -l");
  expect(existsSync(storeOf(box))).toBe(false);
});

test("the store keeps to its size, and a file without a copy is named", async () => {
  const box = project({ huge: Buffer.alloc(600_000) }, { undo: { megabytes: 1 } });
  for (let n = 0; n < 8; n++) await box.turn("head -c 200000 /dev/urandom >data");
  expect(journals(box).length).toBeLessThan(5);
  await box.turn("rm huge");
  expect(undo(box)).toMatchObject({ outcome: "partial", text: expect.stringContaining("Left huge alone: no copy") });
});

test("a damaged mirror is made again", async () => {
  const box = sandbox({ a: "0" });
  const scope = scopeOf(box, { permissions: { allow: ["execute"] } });
  const first = await builtInServer(box, "shell");
  await first.call("run", { command: "printf 1 >a" }, scope);
  await first.close();
  for (const name of readdirSync(storeOf(box)).filter((each) => each.startsWith("mirror")))
    rmSync(join(storeOf(box), name));
  writeFileSync(join(storeOf(box), "mirror.db"), "garbage".repeat(1000));
  await (await builtInServer(box, "shell")).call("run", { command: "printf 2 >a" }, { ...scope, turn: 2 });
  undo(box);
  expect(box.read("a")).toBe("1");
});

test("undo removes the draft of an edit that was killed, and the folder made for it", async () => {
  const box = project({ a: "0" });
  await box.call("files", "write", { path: "new/b", content: "whole" });
  rmSync(box.path("new/b"));
  box.write("new/.deskhand-0123456789ab.tmp", "wh");
  expect(undo(box).outcome).toBe("undone");
  expect(readdirSync(box.project)).toEqual(["a"]);
});
