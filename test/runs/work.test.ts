// The model is scripted, so these show the runner's plumbing and nothing about a model's skill.
import { chmodSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectFolder } from "../../src/platform/home.ts";
import { call } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { never, project, write } from "./night.ts";

describeWith(["git"], "deskhand work", () => {
  test("twelve tasks in an npm project, killed once: eleven commits, one blocked, the user's edits untouched", async () => {
    const dependencies = { one: "file:vendor/one" };
    const files = {
      "package.json": JSON.stringify({
        name: "app",
        version: "1.0.0",
        dependencies,
        scripts: { test: "node check.js" },
      }),
      "vendor/one/package.json": '{"name": "one", "version": "1.0.0"}',
      "vendor/one/index.js": "module.exports = 1;\n",
      "lib/m0.js": 'module.exports = require("one") - 1;\n',
      "check.js": `const fs = require("fs");
        fs.writeFileSync("coverage.txt", "a report");
        for (const file of fs.readdirSync("lib")) require("assert").equal(require("./lib/" + file), file.match(/\\d+/)[0], file + " is wrong");`,
      "notes.txt": "committed\n",
    };
    // Each needs the module of half its number. They are listed backwards, so only the dependencies give the order.
    const needed = (n) => n >> 1;
    const tasks = Array.from({ length: 12 }, (_, at) => 12 - at).map((n) => ({
      title: `m${n}`,
      ref: `m${n}`,
      depends_on: n > 1 ? [`m${needed(n)}`] : [],
    }));
    const module = (n) => write(`lib/m${n}.js`, `module.exports = require("./m${needed(n)}.js") + ${n - needed(n)};\n`);
    let hanging = true;
    const { box, git, seen, all } = await project(files, tasks, (title) => {
      const n = Number(title.slice(1));
      if (n === 9) return [write("lib/m9.js", "module.exports = -1;\n"), "Done, surely."];
      if (n === 3) return [write("lib/m3.js", "module.exports = 0;\n"), "Done.", module(3), "Mended."];
      return [module(n), () => (n === 6 && hanging ? never() : `Wrote ${title}.`)];
    });
    await box.run(["install", "--package-lock-only"], { command: { command: "npm", args: [] } });
    git("add", ".");
    git("commit", "-m", "lock");
    box.write("notes.txt", "staged\n");
    git("add", "notes.txt");
    box.write("notes.txt", "edited\n");
    box.write("lib/m1.js", "mine, untracked\n");
    const checkout = () => [
      git("status", "--porcelain", "--branch", "--ignored"),
      git("diff"),
      git("diff", "--cached"),
      git("rev-parse", "HEAD"),
      box.read("lib/m1.js"),
    ];
    const before = checkout();

    const line = ["work", "--allow", "write", "--setup", "npm ci", "--check", "npm test"];
    const first = box.start(line);
    await expect
      .poll(() => seen.some(({ title, step }) => title === "m6" && step === 1) || first.output, { timeout: 200_000 })
      .toBe(true);
    expect((await box.run(line)).stderr).toMatch(/already running/);
    first.child.kill("SIGKILL");
    await first.done;
    hanging = false;
    const night = await box.json(line);

    const good = tasks
      .map(({ title }) => title)
      .filter((title) => title !== "m9")
      .sort();
    expect(night).toMatchObject({ status: "done", branch: "deskhand/work/main" });
    expect(git("log", "--format=%s", "main..deskhand/work/main").trim().split("\n").sort()).toEqual(good);
    expect(git("diff", "--name-only", "main", night.branch).trim().split("\n").sort()).toEqual(
      good.map((title) => `lib/${title}.js`).sort(),
    );
    expect(good.map((title) => all()[title].status)).toEqual(good.map(() => "done"));
    const { m9 } = all();
    expect(m9).toMatchObject({
      status: "blocked",
      blocked_reason: expect.stringMatching(/`npm test` still failed after 3 attempts.*m9.js is wrong/s),
    });
    expect(git("show", `deskhand/blocked/${m9.id}:lib/m9.js`)).toBe("module.exports = -1;\n");
    expect(seen.find(({ title, step }) => title === "m3" && step === 2).last).toMatch(/m3.js is wrong/);
    expect(checkout()).toEqual(before);
    expect(git("worktree", "list").trim().split("\n")).toHaveLength(1);
    expect((await box.run(["report"])).stdout).toMatch(
      /While you were away.*m9.*deskhand\/blocked\/.*Tokens.*m9.js is wrong/s,
    );
  }, 400_000);

  test("it flags an empty diff and edited tests, and blocks what needs a permission or gives up", async () => {
    const script = {
      idle: [call("kanban__task_complete", { id: "x", summary: "done" }), "Nothing to do."],
      cheat: [call("files__read", { path: "a.test.js" }), write("a.test.js", "// gone\n"), "Done."],
      install: [write("half.txt"), call("shell__run", { command: "touch x" }), "Done."],
      vague: ["**BLOCKED:** which database?"],
    };
    const { box, git, all, seen } = await project(
      { "app/a.test.js": "assert(1)\n" },
      Object.keys(script),
      (title) => script[title],
    );
    const { tasks } = await box.json(["work", "--allow", "write"], { cwd: box.path("app") });
    expect(tasks).toMatchObject([
      { status: "done", flags: ["the diff is empty"] },
      { status: "done", flags: ["it edited tests: app/a.test.js"] },
      { status: "blocked", text: 'It needs permission: --allow "shell__run(touch x)"' },
      { status: "blocked", text: "which database?" },
    ]);
    expect(seen[1].last).toMatch(/denies|no tool/i);
    expect(all().cheat.summary).toMatch(/^Review: it edited tests/);
    expect(git("diff", "--name-only", "deskhand/work/main", tasks[2].branch)).toBe("app/half.txt\n");
  });

  test("a refusal is only flagged if the check passes, and blocks if the check fails or nothing could be edited", async () => {
    const refused = call("shell__run", { command: "touch x" });
    const script = {
      passes: [refused, write("lib/1"), "Done."],
      fails: [refused, write("lib/bad"), "Done."],
      unchanged: [write("elsewhere"), "Done."],
    };
    const { box, git, all } = await project({ a: "" }, Object.keys(script), (title) => script[title]);
    const night = await box.json(["work", "--allow", "write(lib)", "--check", "test ! -f lib/bad", "--retries", "0"]);
    expect(night.tasks).toMatchObject([
      { status: "done", flags: ['it was refused what needs --allow "shell__run(touch x)"'] },
      { status: "blocked", text: 'It needs permission: --allow "shell__run(touch x)"' },
      { status: "blocked", text: expect.stringMatching(/^It needs permission: --allow "write/) },
    ]);
    expect(all().passes.summary).toMatch(/^Review: it was refused/);
    expect(git("diff", "--name-only", "main", night.branch)).toBe("lib/1\n");
  });

  test("a task whose model only says nothing or announces is blocked, even if the check passes", async () => {
    const script = { silent: [""], announces: ["I will now write the file."], works: [write("1"), "Done."] };
    const { box, statuses } = await project({ a: "" }, Object.keys(script), (title) => script[title]);
    await box.run(["work", "--allow", "write", "--check", "true"]);
    expect(statuses()).toEqual(["blocked", "blocked", "done"]);
  });

  test("the setup and the check neither inherit gui.secrets nor show one to the model, and colours are dropped", async () => {
    const replies = [write("bad"), "Done."];
    const { box, seen } = await project({ ".env": "PIN=s3cr3t-pin\n" }, ["one"], () => replies, {
      gui: { secrets: ["PIN"] },
    });
    const setup = "echo setup has [$PIN] >log";
    const check = "cat log .env; echo check has [$PIN]; printf '\\033[31mred\\033[0m'; test ! -f bad";
    const line = ["work", "--allow", "write", "--setup", setup, "--check", check, "--retries", "1"];
    const { stdout, stderr } = await box.run(line, { env: { PIN: "s3cr3t-pin" } });
    expect(seen.at(-1).last).toContain("setup has []\nPIN=‹secret›\ncheck has []\nred\n[exit code 1]");
    expect(stdout + stderr + (await box.run(["report"])).stdout).not.toContain("s3cr3t");
  });

  describe("what a shell command writes where no commit takes it", () => {
    const SUBMODULE = "git -c protocol.file.allow=always submodule update --init";
    const shell = (command) => [call("shell__run", { command }), "Done."];
    const work = (...more) => ["work", "--allow", "write", "--allow", "execute", ...more];
    async function withSubmodule(script) {
      const made = await project(
        { a: "first\n", ".gitignore": "*.o\n" },
        Object.keys(script),
        (title) => script[title],
      );
      const origin = join(made.box.home, "lib.git");
      made.git("clone", "--quiet", "--bare", ".", origin);
      made.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", origin, "lib");
      made.git("commit", "-m", "Add lib");
      return made;
    }

    test("in a submodule it is kept and blocks the task, and the next task starts clean", async () => {
      const { box, git, all } = await withSubmodule({
        edits: shell("echo second >lib/a; echo new >lib/中文; touch own"),
        commits: shell("cd lib && echo third >a && git -c user.name=a -c user.email=a@b commit -qam third"),
        builds: shell("cp lib/a seen; touch lib/a.o; echo other >lib/report"),
      });
      const { tasks, branch } = await box.json(work("--setup", SUBMODULE, "--check", "date >lib/report"));
      expect(tasks).toMatchObject([
        { status: "blocked", text: expect.stringContaining("can take: lib/a, lib/中文.") },
        { status: "blocked", text: expect.stringContaining("can take: lib/a.") },
        { status: "done", flags: [expect.stringContaining("no commit takes: lib/report (")] },
      ]);
      expect(box.read(join(tasks[0].kept, "lib/a"))).toBe("second\n");
      expect(box.read(join(tasks[0].kept, "lib/中文"))).toBe("new\n");
      expect(git("ls-tree", "--name-only", tasks[0].branch, "own")).toBe("own\n");
      expect(box.read(join(tasks[1].kept, "lib/a"))).toBe("third\n");
      expect(all().edits.blocked_reason).toContain(tasks[0].kept);
      expect(git("show", `${branch}:seen`)).toBe("first\n");
    });

    test("a submodule that is not checked out is watched too, and checking it out is no change", async () => {
      const { box } = await withSubmodule({
        writes: shell("echo new >lib/b"),
        fetches: shell(`${SUBMODULE} && cp lib/a b`),
      });
      const { tasks } = await box.json(work());
      expect(tasks).toMatchObject([{ status: "blocked" }, { status: "done", flags: [] }]);
      expect(box.read(join(tasks[0].kept, "lib/b"))).toBe("new\n");
    });

    test("in a set-up folder it is kept and flagged, apart from what the check writes", async () => {
      const script = {
        patches: shell("echo patched >deps/one; rm deps/two; ln -s one deps/link; touch own"),
        breaks: shell("rm deps/one"),
        next: shell("cp deps/one seen"),
      };
      const { box, git } = await project({ a: "" }, Object.keys(script), (title) => script[title]);
      const setup = "mkdir deps && echo plain | tee deps/one deps/two";
      const check = "date >>deps/cache; test -f deps/one";
      const { tasks, branch } = await box.json(work("--setup", setup, "--check", check, "--retries", "0"));
      const { kept } = tasks[0];
      expect(tasks).toMatchObject([
        {
          status: "done",
          flags: [`it changed files that no commit takes: deps/link, deps/one, deps/two (copies are in ${kept})`],
        },
        { status: "blocked" },
        { status: "done", flags: [] },
      ]);
      expect(readdirSync(join(kept, "deps"))).toEqual(["link", "one"]);
      expect(box.read(join(kept, "deps/one"))).toBe("patched\n");
      expect(git("show", `${branch}:seen`)).toBe("plain\n");
    });

    test("it is kept after a crash", async () => {
      let replies = [call("shell__run", { command: "echo patched >deps/one" }), never];
      const { box, seen } = await project({ a: "" }, ["one"], () => replies);
      const line = work("--setup", "mkdir deps && touch deps/one deps/two");
      const first = box.start(line);
      await expect.poll(() => seen.length, { timeout: 90_000 }).toBe(2);
      first.child.kill("SIGKILL");
      await first.done;
      replies = ["Done."];
      const kept = /handed back: .*Its changes: ([^\n]+)/s.exec((await box.run(line)).stderr)[1];
      expect(readdirSync(join(kept, "deps"))).toEqual(["one"]);
      expect(box.read(join(kept, "deps/one"))).toBe("patched\n");
    });
  });

  test("where a blocked task's edits cannot be undone, it says so and takes no further task", async () => {
    // With a link to itself in place of the folder, the file cannot be put back.
    const spoil = () => {
      rmSync(box.path("src"), { recursive: true });
      symlinkSync("src", box.path("src"));
      return "BLOCKED: no way.";
    };
    const replies = [call("files__move", { from: "src/a", to: "b" }), spoil];
    const { box, all, statuses } = await project({ "src/a": "old\n" }, ["one", "two"], () => replies, { git: false });
    const { code, stdout } = await box.run(["work", "--allow", "write"]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/could not be undone.*deskhand undo/);
    expect(statuses()).toEqual(["blocked", "todo"]);
    expect(all().one.blocked_reason).toMatch(/^no way.*\.patch.*not all of its edits were undone.*Left b alone/s);
    expect(box.read("b")).toBe("old\n");
  });

  test("a task may ignore what the setup installed", async () => {
    const script = { ignore: [write(".gitignore", "deps\nmade\n"), "Done."], next: [write("2"), "Done."] };
    const { box, git } = await project({ a: "" }, Object.keys(script), (title) => script[title]);
    const setup = "mkdir deps && touch deps/one made made-too";
    const night = await box.json(["work", "--allow", "write", "--setup", setup, "--check", "test -f deps/one"]);
    expect(git("ls-tree", "-r", "--name-only", night.branch)).toBe(".gitignore\n2\na\n");
  });

  test("where git cannot take a task's files, it keeps them and says how to go on", async () => {
    let replies = [write("kept"), call("shell__run", { command: "git init inner" }), "Done."];
    const { box, statuses } = await project({ a: "" }, ["one"], () => replies);
    const line = ["work", "--allow", "write", "--allow", "execute"];
    const { code, stdout } = await box.run(line);
    const folder = /git add failed.*inner.*files are in (.+)\. Mend/s.exec(stdout)?.[1];
    expect([code, box.read(join(folder, "kept"))]).toEqual([1, "x\n"]);
    rmSync(folder, { recursive: true });
    replies = ["Done."];
    await box.json(line);
    expect(statuses()).toEqual(["done"]);
  });

  test("a repository that a task made and committed to is kept, and its files are taken once it is a folder", async () => {
    const command =
      "git init inner && cd inner && touch made && git add . && git -c user.name=a -c user.email=a@b commit -m one";
    let replies = [call("shell__run", { command }), "Done."];
    const { box, git } = await project({ a: "" }, ["one"], () => replies);
    const line = ["work", "--allow", "write", "--allow", "execute"];
    const { code, stdout } = await box.run(line);
    expect(code).toBe(1);
    rmSync(join(/lose the files of inner,.*files are in (.+)\. Mend/s.exec(stdout)[1], "inner/.git"), {
      recursive: true,
    });
    replies = ["Done."];
    await box.json(line);
    const kept = git("branch", "--list", "--format=%(refname)", "deskhand/unfinished/*").trim();
    expect(git("ls-tree", "-r", "--name-only", kept)).toBe("a\ninner/made\n");
  });

  test("a write that no commit would keep is refused: in what the setup installed, and in a submodule", async () => {
    const replies = [write("deps/patch"), write("../lib/patch"), write("src/deps/own"), "Done."];
    const { box, git, seen } = await project({ "app/a": "" }, ["one"], () => replies);
    git("clone", "--quiet", "--bare", ".", join(box.home, "lib.git"));
    git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", join(box.home, "lib.git"), "lib");
    git("commit", "-m", "Add lib");
    const setup = "mkdir deps && touch deps/one && git -c protocol.file.allow=always submodule update --init ../lib";
    const line = ["work", "--allow", "write", "--allow", "write(../lib)", "--setup", setup];
    const night = await box.json(line, { cwd: box.path("app") });
    expect(seen[1].last).toContain('"write(./deps)" denies it');
    expect(seen[2].last).toContain('"write(./../lib)" denies it');
    expect(git("diff", "--name-only", "main", night.branch)).toBe("app/src/deps/own\n");
  });

  test("a deny that names the user's checkout covers its copy", async () => {
    const replies = [call("files__read", { path: "keys/a.pem" }), call("files__read", { path: "keys/list" }), "Done."];
    const { box, seen } = await project({ "keys/a.pem": "hidden", "keys/list": "shown" }, ["one"], () => replies);
    box.configure({ permissions: { deny: [`read(${box.path("keys/*.pem")})`] } });
    await box.json(["work"]);
    expect(seen[1].last).toContain("denies it");
    expect(seen[2].last).toContain("shown");
  });

  test("it claims nothing when the model, the setup or the check does not work", async () => {
    let answer = { status: 401 };
    const { box, seen, statuses, git } = await project({ a: "" }, ["one"], () => ["Done."], { probe: () => answer });
    const failure = async (...args) => {
      const { code, stdout } = await box.run(["work", ...args]);
      return code === 1 && stdout;
    };
    expect(await failure()).toMatch(/401.*Check the key/s);
    answer = "OK";
    expect(await failure("--setup", "echo no network; exit 7")).toMatch(/setup .* fails.*no network\n\[exit code 7\]/s);
    expect(await failure("--check", "no-such-program")).toMatch(/check .* fails.*--start-failing.*not found/s);
    expect([seen, statuses(), git("worktree", "list").trim().split("\n").length]).toEqual([[], ["todo"], 1]);
  });

  test("an outage pauses the night, an empty account ends it, and neither blocks a task", async () => {
    const faults = [];
    const fail = (...statuses) => {
      faults.push(...statuses.slice(1).map((status) => ({ status })));
      return { status: statuses[0] };
    };
    const script = {
      one: [write("1"), ({ last }) => (/connection was lost/.test(last) ? "Done." : fail(503, 503))],
      two: [() => fail(402, 402)],
    };
    const { box, statuses } = await project({ a: "" }, ["one", "two", "three"], (title) => script[title], {
      probe: () => faults.shift() ?? "OK",
    });
    expect(await box.run(["work", "--allow", "write"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Paused for 2 s"),
      stdout: expect.stringContaining("out of credit"),
    });
    expect(statuses()).toEqual(["done", "todo", "todo"]);
  });

  test("limits span the night, Ctrl+C hands the claim back, and the next night builds on the last and on the user", async () => {
    let stuck = true;
    const script = (title) => [write(title), () => (title === "three" && stuck ? never() : "Done.")];
    const { box, git, seen, statuses, all } = await project({ a: "" }, ["one", "two", "three"], script, {
      permissions: { allow: ["write"] },
    });
    expect(await box.run(["work", "--max-steps", "3"])).toMatchObject({
      code: 3,
      stdout: expect.stringContaining("limit of 3 steps"),
    });
    expect(statuses()).toEqual(["done", "todo", "todo"]);

    const night = box.start(["work"]);
    await expect.poll(() => seen.at(-1), { timeout: 90_000 }).toMatchObject({ title: "three", step: 1 });
    night.child.kill("SIGINT");
    expect((await night.done).code).toBe(130);
    expect(all().three).toMatchObject({ status: "todo", holder: null });
    expect(git("show", `deskhand/unfinished/${all().three.id}:three`)).toBe("x\n");

    stuck = false;
    box.write("theirs", "");
    git("add", ".");
    git("commit", "-m", "theirs");
    const { result } = await box.reaches(await box.add("--work", "--allow", "write", "--at", "now"), "completed");
    expect(result).toMatch(/1 done, 0 blocked/);
    expect(git("ls-tree", "--name-only", "deskhand/work/main")).toBe("a\none\ntheirs\nthree\ntwo\n");
  });

  test("killed between the commit and the board, it completes the task without doing it again", async () => {
    const { box, git, seen, statuses } = await project({ a: "" }, ["one"], () => [write("1"), "Done."]);
    // Stands before git, and kills the runner once the branch has been moved to a new commit.
    box.write(
      "../bin/git",
      '#!/bin/sh\n/usr/bin/git "$@" || exit\ncase "$*" in *"reset --hard "?*) [ -z "$KILL" ] || kill -9 $PPID;; esac\n',
    );
    chmodSync(box.path("../bin/git"), 0o755);
    expect((await box.run(["work", "--allow", "write"], { env: { KILL: "1" } })).signal).toBe("SIGKILL");
    expect(statuses()).toEqual(["in_progress"]);
    await box.json(["work", "--allow", "write"]);
    expect([statuses(), seen.length, git("log", "--format=%s", "main..deskhand/work/main")]).toEqual([
      ["done"],
      2,
      "one\n",
    ]);
  });

  test("outside a repository it works in place, undoes a blocked task, and takes up a note in format 1", async () => {
    const script = { one: [write("1"), "Done."], bad: [write("bad"), "Done."], idle: ["Done."] };
    const { box, all } = await project({}, Object.keys(script), (title) => script[title], { git: false });
    const note = `{"task": {"id": "${all().one.id}", "title": "one"}, "version": 1}`;
    box.write(join(projectFolder(box.home, box.project), "work.json"), note);
    const check = ["--check", "test -f 1 -a ! -f bad", "--start-failing", "--retries", "0"];
    const { stdout, stderr } = await box.run(["work", "--allow", "write", ...check, "--json"]);
    expect(stderr).toMatch(/handed back: .* one/);
    const { tasks } = JSON.parse(stdout);
    expect(tasks).toMatchObject([
      { status: "done", flags: [] },
      { status: "blocked" },
      { status: "done", flags: ["the diff is empty"] },
    ]);
    expect(box.read(tasks[1].patch)).toMatch(/\+\+\+ bad.*\+x/s);
  });
});
