import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { invocation } from "../../src/platform/invocation.ts";
import { workbench } from "../files/workbench.ts";
import { openServer } from "../support/mcp.ts";
import { isRunning } from "../support/processes.ts";
import { sandbox } from "../support/sandbox.ts";

const project = workbench("shell", ["execute"], { MODEL_KEY: "hunter2", KEPT: "yes" });
const run = (command, more = {}) => project().text("run", { command, ...more });

test("both outputs come in order, with the exit code", async () => {
  expect(await project().call("run", { command: "echo 1; echo 2 >/dev/stderr; echo 三; exit 3" })).toMatchObject({
    isError: true,
    text: "1\n2\n三\n[Exit code 3.]",
  });
});

test("a command runs in the project, with no input and without the model's key", async () => {
  const box = project({}, { model: { apiKeyEnv: "MODEL_KEY" } });
  const text = await box.text("run", { command: 'pwd; cat; echo "<$MODEL_KEY> $KEPT"' });
  expect(text).toBe(`${box.project}\n<> yes\n[Exit code 0.]`);
});

test("GBK output reads correctly, and a progress bar leaves its last state", async () => {
  expect(await run(String.raw`printf '\xd6\xd0\xce\xc4\r\n10%%\r100%%\n中文'`)).toBe(
    "中文\n100%\n中文\n[Exit code 0.]",
  );
});

test("long output is cut in the middle and kept whole", async () => {
  const text = await run("seq 100000");
  expect(text).toMatch(/^1\n2\n[\s\S]*left out[\s\S]*\n100000\n\[Exit code 0.\]$/);
  expect(text.length).toBeLessThan(30_500);
  const whole = readFileSync(/is in (\S+)/.exec(text)[1], "utf8");
  expect(whole).toBe(Array.from({ length: 100_000 }, (_, index) => `${index + 1}\n`).join(""));
});

test("a timeout ends the whole tree, also what left the process group", async () => {
  const text = await run("sleep 300 & echo $!; setsid sleep 300 & echo $!; sleep 300 | cat", { timeout: 2 });
  expect(text).toMatch(/^\d+\n\d+\n\[Timed out after 2 s/);
  await expect.poll(() => text.split("\n", 2).filter(isRunning)).toEqual([]);
});

test("the end of the server ends a background command's whole tree", async () => {
  const box = sandbox();
  const server = await openServer(box, "shell");
  const { text } = await server.call("run", { command: "setsid sleep 300 & echo $!; wait", background: true });
  const pid = Number.parseInt(text, 10);
  expect(isRunning(pid)).toBe(true);
  await server.close();
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("a grandchild that holds the output does not hold the call", async () => {
  expect(await run("sleep 300 & echo started")).toBe("started\n[Exit code 0.]");
});

test("a background command gives its new output, and stops", async () => {
  const box = project();
  const command = "echo $$ >pid; until [ -e go ]; do sleep 0.05; done; echo later; sleep 300";
  const [, id] = /with id (\d+)/.exec(await box.text("run", { command, background: true }));
  box.write("go", "");
  expect(await box.text("output", { id: Number(id) })).toMatch(/^later\n\[Still running/);
  expect(await box.text("stop", { id })).toBe("[Stopped.]");
  await expect.poll(() => isRunning(box.read("pid"))).toBe(false);
  expect(await box.text("output", { id })).toMatch(/no background command/);
});

test("a recursive delete waits for a person, and one inside a Windows shell never runs", async () => {
  const box = project({ "build/a": "" });
  expect(await box.text("run", { command: "rm -rf build" })).toMatch(/needs approval/);
  expect(await box.text("run", { command: 'cmd /c "rd /s /q build"' })).toMatch(/never run/);
  expect(existsSync(box.path("build/a"))).toBe(true);
});

test("on Windows, Git Bash gets no >nul and cmd no second line", () => {
  expect(invocation({ path: "bash", dialect: "posix" }, "a >nul 2> NUL; b >null", "win32").args[1]).toMatch(
    /a >\/dev\/null 2> \/dev\/null; b >null$/,
  );
  expect(() => invocation({ path: "cmd", dialect: "cmd" }, "a\nb", "win32")).toThrow(/only one line/);
});

test("cwd is a folder, and a rule for a command does not hold outside the project", async () => {
  const box = project(
    { "sub/a": "", "private/a": "" },
    { permissions: { allow: ["shell__run(touch *)"], deny: ["read(private)"] } },
  );
  expect(await box.text("run", { command: "pwd; ls", cwd: "sub" })).toBe(`${box.path("sub")}\na\n[Exit code 0.]`);
  expect(await box.text("run", { command: "ls", cwd: "sub/a" })).toContain("must be a folder");
  expect(await box.text("run", { command: "ls", cwd: "private" })).toContain("may not be read");
  for (const command of ["ls", "touch b"])
    expect(await box.text("run", { command, cwd: "../outside" })).toContain("needs approval");
});

test("a command that only looks runs in planning mode, and a deny still holds", async () => {
  const box = project({ a: "text" }, { permissions: { allow: ["execute"], deny: ["shell__run(wc *)"] } });
  box.scope.mode = "plan";
  expect(await box.text("run", { command: "cat a | head" })).toBe("text\n[Exit code 0.]");
  expect(await box.text("run", { command: "cat a; touch b" })).toContain("planning");
  expect(await box.text("run", { command: "wc a" })).toContain("denies it");
});

test.each(["src/a.c:7:3: error: no such name", "a.cs(7,3): error CS0103: no such name", "a.c:7: 错误：没有这个名字"])(
  "a cut keeps the line %s",
  async (line) => {
    const noise = "seq 9000 | sed 's/^/cc -Werror -c error.c /'";
    const text = await run(`${noise}; echo '${line}'; ${noise}`);
    expect(text).toContain(`\n${line}\n`);
    expect(text.length).toBeLessThan(30_500);
  },
);

test("a command that wants an editor fails and says so, and a rebase can still go on", async () => {
  const box = project({ "../.gitconfig": "" });
  const git = (command) => box.text("run", { command: `export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=t; ${command}` });
  await git("git init -qb main; for n in 1 2 3; do echo $n >a; git add a; git commit -qm $n; done");
  for (const command of ["git rebase -i HEAD~2", "git commit --amend", '"$EDITOR" a']) {
    expect(await git(command)).toMatch(/wants.an.editor.*Exit code [1-9]/s);
  }
  await git("git rebase --onto HEAD~2 HEAD~1; echo 4 >a; git add a");
  expect(await git("git rebase --continue")).toMatch(/message stays.*Exit code 0/s);
});
