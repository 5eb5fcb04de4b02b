import { existsSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { gitText, NO_HOOKS, runGit, unlessGitRefuses } from "../../src/platform/git.ts";
import { sandbox } from "../support/sandbox.ts";

const AUTHOR = ["user.name=a", "user.email=a@example.com"];
const failure = (code, data = {}) => ({ code, data });

async function repository(files = {}) {
  const box = sandbox(files);
  const options = { cwd: box.project, env: box.env };
  await runGit(["init", "-q"], options);
  return { box, options };
}

test("an inherited GIT_DIR or index is ignored, and one that is set on purpose counts", async () => {
  const { box, options } = await repository({ "说明.txt": "" });
  const other = (await repository()).box.path(".git");
  const env = { ...box.env, GIT_DIR: other, GIT_INDEX_FILE: box.path("../index") };
  await runGit(["add", "."], { ...options, env });
  expect(await gitText(["ls-files"], options)).toBe("说明.txt");
  expect(await gitText(["rev-parse", "--git-dir"], { ...options, variables: { GIT_DIR: other } })).toBe(other);
});

test("a hook runs, unless the settings say that none may", async () => {
  const { box, options } = await repository();
  writeFileSync(box.path(".git/hooks/pre-commit"), "#!/bin/sh\ntouch ran\n", { mode: 0o755 });
  const commit = ["commit", "--allow-empty", "-m", "a"];
  await runGit(commit, { ...options, settings: [...AUTHOR, ...NO_HOOKS] });
  expect(existsSync(box.path("ran"))).toBe(false);
  await runGit(commit, { ...options, settings: AUTHOR });
  expect(existsSync(box.path("ran"))).toBe(true);
});

test("git's refusal has its command and its words, and only a refusal can be passed over", async () => {
  const { box, options } = await repository();
  const refused = () => runGit(["-C", ".", "show", "missing"], options);
  const output = expect.stringContaining("missing");
  await expect(refused()).rejects.toMatchObject(failure("platform.git_failed", { command: "show", output }));
  expect(await unlessGitRefuses(refused())).toBeUndefined();
  const nowhere = runGit(["status"], { ...options, cwd: box.path("gone") });
  await expect(unlessGitRefuses(nowhere)).rejects.toMatchObject(failure("platform.git_did_not_finish"));
  vi.stubEnv("PATH", box.project);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(unlessGitRefuses(runGit(["status"], options))).rejects.toMatchObject(failure("platform.no_git"));
});

test("input reaches git, and output over the limit is a failure rather than cut", async () => {
  const { options } = await repository();
  const hash = await gitText(["hash-object", "-w", "--stdin"], { ...options, input: Buffer.alloc(2 ** 21) });
  expect((await runGit(["cat-file", "-p", hash], options)).length).toBe(2 ** 21);
  await expect(runGit(["cat-file", "-p", hash], { ...options, maxMegabytes: 1 })).rejects.toMatchObject(
    failure("platform.git_output_too_long"),
  );
});
