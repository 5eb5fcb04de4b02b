import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { lookingParts } from "../../src/policy/looking/index.ts";
import { proposedPatterns } from "../../src/policy/prefix.ts";
import { openSandbox, sandbox } from "../support/sandbox.ts";

const SHELLS = {
  bash: { path: "/bin/bash", dialect: "posix" },
  fish: { path: "/bin/fish", dialect: "posix" },
  powershell: { path: "pwsh", dialect: "powershell" },
  cmd: { path: "cmd", dialect: "cmd" },
};
const FILES = { "a.txt": "a\n", "src/b.py": "b\n", "keys/key.pem": "hush\n", ".env": "hush\n", "../outside/x": "x\n" };
const gitIn = (box) => (line) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...line.split(" ")], {
    cwd: box.project,
    env: box.env,
    stdio: "pipe",
  })
    .toString()
    .trim();

function prepare(box) {
  symlinkSync("../outside", box.path("out"));
  symlinkSync("../.env", box.path("keys/link"));
  const git = gitIn(box);
  for (const line of ["init -q", "add a.txt src", "commit -qm first"]) git(line);
  return git;
}

const partsIn = (box, line, deny = [], shell = "bash") =>
  lookingParts(line, SHELLS[shell], box.project, { ...box, mode: "ask", permissions: { allow: [], deny } });
const looks = async (...args) => (await partsIn(...args)).all;
const lines = (text) => text.trim().split(/\n\s*/);

const box = openSandbox(FILES);
beforeAll(() => {
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  prepare(box);
});
afterAll(() => {
  vi.unstubAllEnvs();
  box.remove();
});

test.each(
  lines(String.raw`
  ls
  ls -la src
  cat a.txt | head -n 5
  tail -20 src/*.py 2>&1
  grep -rn "def \|class " --include=*.py .
  grep -c 'a$' a.txt 2>/dev/null || true
  rg -n -g '*.py' "b$"
  find . -name '*.py' -not -path './.git/*' | sort | uniq -c
  find src \( -name "*.py" -o -name "*.c" \) -type f
  sed -n '1,20p' a.txt; wc -l a.txt
  cd src && cat ../a.txt b.py
  echo 你好 && pwd
  cut -d / -f1 a.txt
  git status --short
  git --no-pager log --oneline -5
  git log -p HEAD~1..HEAD -- src
  git diff --stat HEAD^
  git show HEAD:a.txt
  git branch -a`),
)("%s only looks", async (line) => expect(await looks(box, line)).toBe(true));

test.each(
  lines(`
  cat ../outside/x
  cat /etc/passwd
  cat ~/x
  cat out/x
  cat o*/x
  cat out/../outside/x
  cat .*/outside/x
  cat {..,.}/outside/x
  cat $HOME/x
  cat "$(echo a.txt)"
  cat < ../outside/x
  cd src; cat ../a.txt
  cd out && cat x
  cd && ls
  cd src && cat /proc/self/cwd/a.txt
  ls ..
  ls > list
  ls 2>/dev/null/../x
  ls &
  ls; touch x
  ./ls
  PATH=. ls
  grep -R x .
  grep -f ../outside/x a.txt
  grep -r x --include=a ..
  grep -e x ../outside/x
  rg --pre sh x
  rg -L x
  find . -delete
  find . -exec cat {} ';'
  find . -fprint list
  find -L .
  sort -o a.txt a.txt
  sort --compress-program=sh a.txt
  uniq a.txt b.txt
  sed -i s/a/b/ a.txt
  sed -n '1w b' a.txt
  sed -n '1e id' a.txt
  tree -o list
  tree -Po x a.txt
  ls -aT 8
  git log -S -n --output=x
  git log --format=%+GG
  tail -f a.txt
  wc --files0-from=a.txt
  diff -r . src
  echo ../*
  git -c core.pager=sh log
  git -C .. status
  git diff --output=x
  git diff --ext-diff
  git diff ../outside/x a.txt
  git diff /etc/passwd /dev/null
  git diff --no-index src keys
  git log --format=%GS
  git grep -O x
  git blame --contents ../outside/x a.txt
  git branch new
  git tag v1
  git stash
  git remote add a b`),
)("%s is an ordinary command", async (line) => expect(await looks(box, line)).toBe(false));

describe("with .env and keys denied", () => {
  const deny = ["read(.env)", "files__read(keys/*.pem)"];
  test.each([
    "cat .env",
    "cat .e*",
    "cat .en?",
    "cat ./src/../.env",
    "cat keys/link",
    "cat */*",
    "cd keys && head key.pem",
    "grep -r hush",
    "rg hush",
    "ls -a",
    "ls keys",
    "find .",
    "git status",
  ])("%s asks", async (line) => expect(await looks(box, line, deny)).toBe(false));
  test.each(["ls", "cat *.txt", "grep -r b src", "git log -p", "git diff"])("%s does not", async (line) =>
    expect(await looks(box, line, deny)).toBe(true),
  );

  test("git's past is not a way to them", async () => {
    const own = sandbox(FILES);
    const git = prepare(own);
    const blob = git("hash-object -w .env");
    expect(await looks(own, `git show ${blob.slice(0, 7)}`, deny)).toBe(false);
    for (const line of ["add .env", "commit -qm leak", "rm -q .env", "commit -qm gone"]) git(line);
    for (const line of [
      "git log -p",
      "git show HEAD~1",
      "git show HEAD~1:.env",
      "git diff HEAD~1",
      "git log -Shush",
      "git grep hush HEAD~1",
    ]) {
      expect(await looks(own, line, deny), line).toBe(false);
    }
    expect(await looks(own, "git log --oneline -n 3", deny)).toBe(true);
  });
});

test("in a folder of a repository, git may not show the rest of it", async () => {
  const inner = { ...box, project: box.path("src") };
  expect([await looks(inner, "git show"), await looks(inner, "git log --oneline")]).toEqual([false, true]);
});

test.each([
  "core.fsmonitor ./x",
  "diff.external ./x",
  "diff.a.textconv ./x",
  "filter.a.clean ./x",
  "log.showSignature true",
])("git asks where its config has %s", async (setting) => {
  const own = sandbox(FILES);
  prepare(own)(`config ${setting}`);
  expect(await looks(own, "git status")).toBe(false);
});

test("a file cannot pose as an option, nor a program of the project as the system's", async () => {
  const own = sandbox({ "--output=x": "", "bin/ls": "" });
  expect(await looks(own, "sort *")).toBe(false);
  execFileSync("chmod", ["+x", own.path("bin/ls")]);
  for (const path of [own.path("bin"), "bin"]) {
    vi.stubEnv("PATH", `${path}:${box.env.PATH}`);
    expect(await looks(own, "ls")).toBe(false);
  }
  vi.stubEnv("PATH", box.env.PATH);
});

test("stored keys are not searched, where the home folder lies in the project", async () => {
  const own = sandbox({ "data/credentials.json": "{}" });
  mkdirSync(own.path("src"));
  const portable = { ...own, home: own.path("data") };
  expect([await looks(portable, "grep -r key"), await looks(portable, "grep -r key src")]).toEqual([false, true]);
});

test("beside an ordinary command, only what it cannot redirect is free", async () => {
  const partsOf = async (line) => (await partsIn(box, line)).parts;
  expect(await partsOf("cd src && npm test 2>&1 | tail -5")).toEqual(["cd src", "tail -5"]);
  expect(await partsOf("cat a.txt && ln -sf /etc/passwd a.txt && cat a.txt")).toEqual([]);
  expect(await partsOf("git add -A && git status && git diff")).toEqual(["git status"]);
  expect(await partsOf("pushd /etc && git status")).toEqual([]);
});

test.each([
  ["fish", "ls", false],
  ["powershell", "Get-ChildItem src -Recurse -Filter *.py | Select-String 'b' | Select-Object -First 3", true],
  ["powershell", String.raw`gc src\b.py -TotalCount 5; git status`, true],
  ["powershell", "gci env:", false],
  ["powershell", "gci -Recurse", false],
  ["powershell", "gc a.txt,../outside/x", false],
  ["powershell", String.raw`gc \\host\share\x`, false],
  ["powershell", "echo .. | gci", false],
  ["powershell", "gc a.txt | Out-File b", false],
  ["powershell", "gi src | select -ExpandProperty Parent", false],
  ["powershell", "echo (rm a.txt)", false],
  ["powershell", "echo 'a’; rm a.txt; ‘'", false],
  ["powershell", "gc –Path:../outside/x", false],
  ["cmd", 'dir /b src & type a.txt | findstr /i /c:"a b"', true],
  ["cmd", String.raw`type ..\outside\x`, false],
  ["cmd", "type %USERPROFILE%", false],
  ["cmd", "findstr /g:a.txt a.txt", false],
  ["cmd", "echo a > b", false],
])("in %s, %s only looks: %s", async (shell, line, expected) =>
  expect(await looks(box, line, [], shell)).toBe(expected),
);

test.each([
  ["npm test -- --watch", "npm test *"],
  ["npm run lint", "npm run lint *"],
  ["python3 -m pytest -x tests", "python3 -m pytest *"],
  ["uv run pytest -q", "uv run pytest *"],
  ["npx tsc --noEmit", "npx tsc *"],
  ["node scripts/build.js fast", "node scripts/build.js *"],
  ["git add -A", "git add *,git commit *"],
  ["git checkout -b topic", "git checkout -b *"],
  ...[
    "git push origin main",
    "git checkout .",
    "git -C .. log",
    "npm publish",
    "npx some-tool",
    "python -c 'print(1)'",
    "cat /etc/hosts",
    "rm a",
  ].map((line) => [line, line]),
  ["rm *.log", "rm [*].log"],
])("always for %s proposes %s", (line, patterns) => expect(proposedPatterns(line).join()).toBe(patterns));
