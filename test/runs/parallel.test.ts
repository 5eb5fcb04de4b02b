// The model is scripted. Its replies wait for each other, so the order of events does not depend on timing.
import { chmodSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { resultOf } from "../../src/kanban/results.ts";
import { liveWorkers } from "../../src/kanban/workers.ts";
import { call } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { never, project, write } from "./night.ts";

const BRANCH = "deskhand/work/main";
const read = (path) => call("files__read", { path });
const work = (count, ...more) => ["work", "--parallel", String(count), "--allow", "write", ...more];

/** A reply that is given once the condition holds. */
const once = (condition, reply) => async () => {
  while (!condition()) await new Promise((resume) => setTimeout(resume, 20));
  return reply;
};

describeWith(["git"], "deskhand work --parallel", () => {
  test("workers run at once, wait for dependencies, set up again for another's change, and share the limits", async () => {
    let shown = [];
    const together = () => {
      if (shown.length === 0 && new Set(seen.map(({ title }) => title)).size === 3) shown = liveWorkers(board);
      return shown.length > 0;
    };
    const script = {
      a: [once(together, write("wanted", "left-pad\n")), "Done."],
      b: [once(together, write("b")), once(() => all().a.status === "done", "Done.")],
      c: [once(together, write("c")), "Done."],
      d: [read("b"), ({ last }) => write("d", /\bx\b/.test(last) ? "saw b\n" : last), "Done."],
    };
    const tasks = [
      "a",
      { title: "b", ref: "b" },
      "c",
      { title: "d", depends_on: ["b"] },
      { title: "e", priority: 5, depends_on: ["b"] },
    ];
    const { box, git, board, seen, all, statuses } = await project({ start: "" }, tasks, (title) => script[title]);
    const commands = [
      "--setup",
      "cat wanted >installed || true",
      "--check",
      "test ! -f wanted || cmp wanted installed",
    ];
    // Only task a's own worktree gets what it installs, as with a package manager.
    script.a.splice(1, 0, call("shell__run", { command: "cp wanted installed" }));
    const { code, stderr } = await box.run(work(3, ...commands, "--allow", "shell__run(cp *)", "--max-tasks", "4"));

    expect([code, statuses()], stderr).toEqual([3, ["done", "done", "done", "done", "todo"]]);
    expect(shown.map(({ number, doing, title }) => `${number} ${doing} ${title}`)).toEqual([
      "1 working a",
      "2 working b",
      "3 working c",
    ]);
    expect(stderr).toMatch(/^\[2\] Other tasks have changed the branch, so the setup runs again/m);
    expect(stderr).toMatch(/^\[3\] done: tsk_\w+ c$/m);
    expect(git("ls-tree", "--name-only", BRANCH)).toBe("b\nc\nd\nstart\nwanted\n");
    expect([git("show", `${BRANCH}:d`), git("rev-list", "--count", `main..${BRANCH}`)]).toEqual(["saw b\n", "4\n"]);
    expect(resultOf(board, all().b.id)).toMatchObject({
      review: "waiting",
      diff: expect.stringMatching(/^diff --git a\/b b\/b\n(?!.*diff --git).*\+x$/s),
      check: { command: commands[3] },
      cost: { steps: 2 },
    });
    expect([git("worktree", "list").trim().split("\n").length, readdirSync(box.path("../home/work"))]).toEqual([1, []]);
  });

  test("of tasks that change the same line, none loses a change silently", async () => {
    const allBegan = () => new Set(seen.map(({ title }) => title)).size === 6;
    const afterFirst = once(() => all().first.status === "done", "Done.");
    const rewrite = (text) => [read("line"), write("line", text)];
    const script = {
      first: [...rewrite("first\n"), once(allBegan, "Done.")],
      merges: [...rewrite("merges\n"), afterFirst, ...rewrite("first merges\n"), "Kept both."],
      overwrites: [...rewrite("overwrites\n"), afterFirst, ...rewrite("overwrites\n"), "Kept mine."],
      ignores: [...rewrite("ignores\n"), afterFirst, "Nothing to do."],
      breaks: [write("breaks"), afterFirst, "Looks fine to me."],
      mends: [write("mends", "bad\n"), afterFirst, read("mends"), write("mends", "good\n"), "Mended."],
    };
    const { box, git, seen, all } = await project({ line: "old\n" }, Object.keys(script), (title) => script[title]);
    const check = "! grep -q first line || ! { test -f breaks || grep -qs bad mends; }";
    const { tasks } = await box.json(work(6, "--check", check));

    const ended = Object.fromEntries(
      tasks.map(({ title, status, text, flags }) => [title, [status, ...flags, text].join(" | ")]),
    );
    expect(ended).toEqual({
      first: "done | Done.",
      merges: 'done | the model changed it again, because it conflicts with "first" in line | Done.',
      overwrites: expect.stringMatching(
        /^blocked \| It conflicts with .*"first" in line.*dropped the other task's change to line/,
      ),
      ignores: expect.stringMatching(/^blocked \| It conflicts with .* left conflict markers in line/),
      breaks: expect.stringMatching(/^blocked \| It fails the check together with .*"first".*the check failed/),
      mends: expect.stringMatching(/^done \| the model changed it again, because it fails the check/),
    });
    expect(seen.find(({ title, step }) => title === "merges" && step === 3).last).toMatch(/<{7}.*merges.*first.*>{7}/s);
    expect(seen.filter(({ title }) => title === "ignores")).toHaveLength(4);
    expect(git("show", `${BRANCH}:line`, `${BRANCH}:mends`)).toBe("first merges\ngood\n");
    for (const title of ["overwrites", "ignores"]) {
      expect(git("show", `deskhand/blocked/${all()[title].id}:line`)).toBe(`${title}\n`);
    }
  });

  test("killed as one task lands and another works, the next night loses neither and repeats only the second", async () => {
    let isFirstNight = true;
    const twoHasWritten = () => seen.some(({ title, step }) => title === "two" && step === 1);
    const script = {
      one: [write("1"), once(twoHasWritten, "Done.")],
      two: [write("2"), () => (isFirstNight ? never() : "Done.")],
    };
    const { box, git, seen, all, statuses } = await project({ a: "" }, ["one", "two"], (title) => script[title]);
    box.write(
      "../bin/git",
      '#!/bin/sh\n/usr/bin/git "$@" || exit\ncase "$*" in *"update-ref refs/"*) kill -9 $PPID;; esac\n',
    );
    chmodSync(box.path("../bin/git"), 0o755);
    expect((await box.run(work(2))).signal).toBe("SIGKILL");
    box.write("../bin/git", '#!/bin/sh\nexec /usr/bin/git "$@"\n');
    isFirstNight = false;
    await box.json(work(1));
    expect([statuses(), git("log", "--format=%s", `main..${BRANCH}`)]).toEqual([["done", "done"], "two\none\n"]);
    expect(seen.filter(({ title }) => title === "one")).toHaveLength(2);
    expect(git("show", `deskhand/unfinished/${all().two.id}:2`)).toBe("x\n");
    expect(readdirSync(box.path("../home/work"))).toEqual([]);
  });

  test("a limit of steps is shared and hands every task back; it needs a repository and a sensible number", async () => {
    const script = [once(() => seen.length >= 2, write("x")), never];
    const { box, seen, statuses } = await project({ a: "" }, ["one", "two"], () => script);
    expect([(await box.run(work(2, "--max-steps", "2"))).code, statuses()]).toEqual([3, ["todo", "todo"]]);
    expect((await box.run(work(2), { cwd: box.home })).stderr).toMatch(/no git repository/);
    expect((await box.run(work("2.5"))).stderr).toMatch(/whole number from 1 to 16/);
  });
});
