import { chmodSync, existsSync, rmSync, symlinkSync } from "node:fs";
import iconv from "iconv-lite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { builtInServer, openServer, scopeOf } from "../support/mcp.ts";
import { describeWith } from "../support/needs.ts";
import { openSandbox, sandbox } from "../support/sandbox.ts";
import { initRepository } from "./repository.ts";

describeWith(["git"], "the git server", () => {
  let host;
  let server;
  const asked = [];
  beforeAll(async () => {
    host = openSandbox();
    const answer = (params) => {
      asked.push(params.message);
      return { action: "decline" };
    };
    server = await openServer(host, "git", { answer });
  });
  afterAll(async () => {
    await server.close();
    host.remove();
  });

  function repository(files?, permissions = { allow: ["git"] }) {
    const box = sandbox(files);
    const git = initRepository(box, files !== undefined);
    const call = (tool, args = {}, more = {}) => server.call(tool, args, scopeOf(box, { permissions }, more));
    return { box, git, call, text: async (tool, args?, more?) => (await call(tool, args, more)).text };
  }

  test("shows Chinese and spaced names as they are, and the lines of a GBK file", async () => {
    const { box, git, text } = repository({ "说明 文档.txt": iconv.encode("旧的内容\r\n", "gbk"), "gone.txt": "x\n" });
    expect(await text("status")).toBe("branch: main\nclean");
    box.write("说明 文档.txt", iconv.encode("新的内容\r\n", "gbk"));
    box.write("new file.txt", "1\n");
    git("rm", "gone.txt");
    expect(await text("status")).toBe(
      "branch: main\nstaged:\n  D gone.txt\nunstaged:\n  M 说明 文档.txt\nuntracked:\n  new file.txt",
    );
    expect(await text("diff", { staged: false })).toBe(
      "diff --git a/说明 文档.txt b/说明 文档.txt\n--- a/说明 文档.txt\n+++ b/说明 文档.txt\n@@ -1 +1 @@\n-旧的内容\n+新的内容",
    );
    expect(await text("diff", { stat: true })).toBe("gone.txt +0 -1\n说明 文档.txt +1 -1");
    expect(await text("diff", { stat: true, staged: true })).toBe("gone.txt +0 -1");
    expect(await text("show", { file: "说明 文档.txt" })).toBe("旧的内容\n");
  });

  test("commits only the files named, and leaves what else is staged", async () => {
    const { box, git, text } = repository({
      "a.txt": "a\n",
      "b.txt": "b\n",
      "old.txt": "o\n",
      "staged-gone.txt": "s\n",
    });
    for (const name of ["a.txt", "b.txt", "*.txt", "--all", "新 目录/c.txt"]) box.write(name, "changed\n");
    rmSync(box.path("old.txt"));
    git("add", "b.txt");
    git("rm", "staged-gone.txt");
    const files = ["*.txt", "--all", "新 目录", "old.txt", "staged-gone.txt"];
    expect(await text("commit", { message: "--amend 修复\n\n# kept", files })).toMatch(
      /^Committed \w+ .*\n--amend 修复\n\n# kept\n/,
    );
    expect(git("show", "--name-only", "--format=", "-z").split("\0").slice(0, -1)).toEqual([
      ...["*.txt", "--all", "old.txt", "staged-gone.txt", "新 目录/c.txt"],
    ]);
    expect(git("status", "--short")).toBe(" M a.txt\nM  b.txt\n");
    expect(await text("commit", { message: "m", files: ["a.txt", "typo.txt"] })).toMatch(
      /Nothing was committed.*typo.txt/,
    );
    expect(await text("log", { limit: 1 })).toMatch(/^\w+ \d{4}-\d\d-\d\d Tester: .*--amend 修复\n… older/);
    expect(await text("log", { grep: "FIRST" })).toMatch(/^\w+ \S+ Tester: first$/);
    expect(await text("diff", { ref: "HEAD~1..HEAD", paths: ["old.txt"], stat: true })).toBe("old.txt +0 -1");
  });

  test("works before the first commit, and a hook's refusal leaves the index as it was", async () => {
    const { box, git, text } = repository();
    box.write("a.txt", "a\n");
    expect(await text("log")).toBe("No commits yet.");
    expect(await text("diff")).toBe("No changes.");
    box.write(".git/hooks/pre-commit", "#!/bin/sh\nprintf '\\033[31mlint failed\\033[0m' >&2; exit 1\n");
    chmodSync(box.path(".git/hooks/pre-commit"), 0o755);
    expect(await text("commit", { message: "m", files: ["a.txt"] })).toBe("git commit failed: lint failed");
    expect(git("status", "--short")).toBe("?? a.txt\n");
    rmSync(box.path(".git/hooks/pre-commit"));
    await text("commit", { message: "m", files: ["a.txt"] });
    expect(await text("show")).toContain("+++ b/a.txt\n@@ -0,0 +1 @@\n+a");
  });

  test("lists, creates and switches branches", async () => {
    const { git, text } = repository({ "a.txt": "a\n" });
    expect(await text("branch", { name: "功能/一", create: true, from: "main" })).toBe("Now on 功能/一.");
    expect(await text("branch")).toMatch(/^ {2}main \w+ first\n\* 功能\/一 \w+ first$/);
    await text("branch", { name: "main" });
    expect(git("branch", "--show-current")).toBe("main\n");
  });

  test("reading needs no approval; a commit is shown in full before it is made", async () => {
    const { box, git, call, text } = repository({ "a.txt": "a\n" }, {});
    box.write("a.txt", "b\n");
    box.write("new.txt", "fresh\n");
    for (const tool of ["status", "diff", "log", "show", "branch"]) expect((await call(tool)).isError).toBe(false);
    expect(await text("branch", { name: "x", create: true })).toMatch(/needs approval/);
    expect(await text("commit", { message: "why", files: ["."] }, { attended: true })).toMatch(/user refused/);
    expect(asked.at(-1)).toMatch(/^Commit 2 files\n\nwhy\n.*-a\n\+b\n.*\+fresh/s);
    expect(git("status", "--short")).toBe(" M a.txt\n?? new.txt\n");
  });

  test("no argument becomes an option", async () => {
    const { box, call, text } = repository({ "a.txt": "a\n" });
    const option = `--output=${box.path("written")}`;
    for (const ref of [option, `HEAD..${option}`, `${option}...HEAD`, "--all"]) {
      for (const tool of ["diff", "log", "show"]) expect(await text(tool, { ref })).toMatch(/is not a commit/);
    }
    for (const tool of ["diff", "log", "show"]) expect((await call(tool, { paths: [option] })).isError).toBe(false);
    expect(await text("log", { grep: option })).toBe("No commits match.");
    expect(await text("branch", { name: "--detach" })).toMatch(/not a valid branch name/);
    expect(await text("branch", { name: "x", create: true, from: "--orphan" })).toMatch(/is not a commit/);
    expect(await text("diff", { paths: ["../elsewhere"] })).toMatch(/outside the repository/);
    expect(existsSync(box.path("written"))).toBe(false);
  });

  test("reading runs no program that the repository's config names", async () => {
    const attributes = "a.txt filter=one diff=conv\nb.txt filter=two.x diff=ext\n";
    const { box, git, call } = repository({
      "a.txt": "a\n",
      "b.txt": "b\n",
      ".gitattributes": attributes,
      "sub/s.txt": "s\n",
    });
    const [program, mark] = [box.path("../program"), box.path("../ran")];
    for (const path of [program, box.path(".git/hooks/post-index-change")]) {
      box.write(path, `#!/bin/sh\necho "$0 $*" >> '${mark}'\nexit 1\n`);
    }
    git("rm", "-r", "--cached", "sub");
    const inner = initRepository({ ...box, project: box.path("sub") }, true);
    git("add", "sub");
    const signed = git("cat-file", "commit", "HEAD").replace(
      "\n\n",
      "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n",
    );
    box.write("../commit", signed);
    git("update-ref", "HEAD", git("hash-object", "-w", "-t", "commit", "../commit").trim());
    const keys = [
      "core.fsmonitor",
      "core.pager",
      "pager.log",
      "diff.external",
      "diff.conv.textconv",
      "diff.ext.command",
      "gpg.program",
    ];
    for (const key of [...keys, "filter.one.clean", "filter.one.smudge", "filter.two.x.process"])
      git("config", key, program);
    git("config", "filter.one.required", "true");
    git("config", "log.showSignature", "true");
    git("config", "diff.submodule", "diff");
    inner("config", "filter.inner.clean", program);
    box.write("sub/.gitattributes", "* filter=inner\n");
    for (const name of ["a.txt", "b.txt", "sub/s.txt"]) box.write(name, "c\n");
    box.write(".gitattributes", attributes);
    for (const path of [program, box.path(".git/hooks/post-index-change")]) chmodSync(path, 0o755);

    const calls = [
      ["status"],
      ["diff"],
      ["diff", { staged: false }],
      ["log"],
      ["show"],
      ["show", { file: "a.txt" }],
      ["branch"],
    ];
    for (const [tool, args] of calls) expect(await call(tool, args)).toMatchObject({ isError: false });
    expect(existsSync(mark) && box.read(mark)).toBe(false);
    // The same repository does run it for plain git.
    expect(() => git("diff")).toThrow();
    expect(existsSync(mark)).toBe(true);
  });

  test("reading a partial clone fetches nothing, so its configured transport never runs", async () => {
    const { box, git, call } = repository({ "a.txt": "a\n" });
    const blob = git("rev-parse", "HEAD:a.txt").trim();
    rmSync(box.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
    git("config", "remote.origin.url", box.project);
    git("config", "remote.origin.promisor", "true");
    git("config", "remote.origin.uploadpack", `touch '${box.path("../ran")}'; false`);
    expect((await call("show")).isError).toBe(true);
    expect(existsSync(box.path("../ran"))).toBe(false);
  });

  test("a file that may not be read is in no output and no commit", async () => {
    const permissions = { allow: ["git"], deny: ["files__read(**/.env)"] };
    const { box, git, text } = repository({ "app/.env": "KEY=hush1\n", "app/a.txt": "a\n" }, permissions);
    const blob = git("rev-parse", "HEAD:app/.env").trim();
    box.write("app/.env", "KEY=hush2\n");
    box.write("app/a.txt", "b\n");
    for (const tool of ["status", "diff", "show"]) {
      const output = await text(tool);
      expect(output).toMatch(/a\.txt.*1 file left out/s);
      expect(output).not.toMatch(/hush|\.env/);
    }
    expect(await text("show", { file: "app/.env" })).toMatch(/^Refused/);
    for (const ref of ["HEAD:app/.env", ":app/.env", blob])
      expect(await text("show", { ref })).toMatch(/is not a commit/);
    await text("commit", { message: "m", files: ["app"] });
    expect(git("status", "--short")).toBe(" M app/.env\n");
  });

  test("keeps to a project that is one folder of a repository, and commits a link as a link", async () => {
    const { box, git, text } = repository({ "app/a.txt": "a\n", "other.txt": "o\n" });
    for (const name of ["app/a.txt", "other.txt"]) box.write(name, "changed\n");
    symlinkSync("../other.txt", box.path("app/link"));
    const inApp = { project: box.path("app") };
    expect(await text("status", {}, inApp)).toBe("branch: main\nunstaged:\n  M a.txt\nuntracked:\n  link");
    await text("commit", { message: "m", files: ["a.txt", "link"] }, inApp);
    expect(git("status", "--short")).toBe(" M other.txt\n");
  });

  test("switching branches does not overwrite an ignored file", async () => {
    const { box, git, call } = repository({ "local.cfg": "tracked\n" });
    git("switch", "--create", "later");
    git("rm", "local.cfg");
    git("commit", "--message=untrack");
    box.write(".git/info/exclude", "local.cfg\n");
    box.write("local.cfg", "mine\n");
    expect(await call("branch", { name: "main" })).toMatchObject({ isError: true });
    expect(box.read("local.cfg")).toBe("mine\n");
  });

  test("a long diff comes in pages that join up", async () => {
    const { box, text } = repository({ "a.txt": "" });
    box.write("a.txt", Array.from({ length: 2000 }, (_, n) => `line number ${n}\n`).join(""));
    const first = await text("diff");
    const [, last, offset] = /(\d+)\n… \d+ more lines: continue with offset (\d+)$/.exec(first);
    expect(first.length).toBeLessThan(16_100);
    expect(await text("diff", { offset: Number(offset) })).toMatch(new RegExp(`^\\+line number ${Number(last) + 1}\n`));
  });

  test("keeps to the project, whatever repository the environment names", async () => {
    const other = repository({ "other.txt": "" });
    const { box, git } = repository({ "a.txt": "a" });
    box.write("a.txt", "b");
    const env = { GIT_DIR: other.box.path(".git"), GIT_INDEX_FILE: other.box.path(".git/index") };
    const inherited = await builtInServer(box, "git", { env });
    expect((await inherited.call("status")).text).toBe("branch: main\nunstaged:\n  M a.txt");
    await inherited.call("commit", { message: "second", files: ["a.txt"] });
    expect([git("log", "--format=%s"), other.git("log", "--format=%s")]).toEqual(["second\nfirst\n", "first\n"]);
  });

  test("says so where there is no repository or no git", async () => {
    const box = sandbox();
    expect((await server.call("status", {}, scopeOf(box))).text).toMatch(/not a git repository/);
    const without = await builtInServer(box, "git", { env: { PATH: box.root } });
    expect(await without.call("status")).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^Git is not installed/),
    });
  });
});
