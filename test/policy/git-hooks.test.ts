import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { workbench } from "../files/workbench.ts";

const project = workbench("files", ["write"]);

function repository(files, settings, folder = ".") {
  const box = project(files);
  const git = (...args) => execFileSync("git", args, { cwd: box.path(folder), env: box.env });
  git("init", "-q");
  for (const setting of Object.entries(settings)) git("config", ...setting);
  return { ...box, git, create: (path) => box.text("write", { path, content: "x" }) };
}

test.each([
  [{ "core.hooksPath": "tools/hooks" }, "tools/hooks/pre-commit"],
  [{ "core.hooksPath": "./tools/hooks/" }, "tools/hooks/lib/common.sh"],
  [{ "core.hooksPath": "." }, "pre-push"],
  [{ "include.path": "../shared.gitconfig" }, "shared.gitconfig"],
  [{ "core.fsmonitor": "tools/watch" }, "tools/watch"],
])("under %j, allowing write does not cover %s", async (settings, path) => {
  const box = repository({}, settings);
  expect(await box.create(path)).toContain(`--allow "write(${path})"`);
  expect(await box.create("tools/a.txt")).toMatch(/^Created/);
  box.scope.config.permissions.allow = [`write(${path})`];
  expect(await box.create(path)).toMatch(/^Created/);
});

test("a hook is protected behind a link, from a move, and in a nested repository", async () => {
  const box = repository({ "lib/scripts/check.sh": "", "draft/pre-commit": "" }, {}, "lib");
  symlinkSync("../../scripts/check.sh", box.path("lib/.git/hooks/pre-commit"));
  expect(await box.create("lib/scripts/check.sh")).toMatch(/needs approval/);
  expect(await box.create("lib/hooks/a")).toMatch(/^Created/);
  box.git("config", "core.hooksPath", "later");
  expect(await box.text("move", { from: "draft", to: "lib/later" })).toMatch(/needs approval/);
});
