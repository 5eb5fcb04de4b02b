import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { undo } from "../../src/checkpoints/revert.ts";
import { scripted } from "../agent/scripted.ts";
import { workbench } from "../files/workbench.ts";
import { call } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";

const bench = workbench("shell", []);
const project = (files = {}, config = {}) => {
  const box = bench(files, { shell: { sandbox: true }, ...config });
  return { ...box, run: (command, more = {}) => box.text("run", { command, ...more }) };
};
const COMMIT = "git -c user.name=T -c user.email=t@example.com commit -qm";

/** The sandbox has a /tmp of its own, so what it must see and not write lies elsewhere. */
function elsewhere() {
  const folder = mkdtempSync("/var/tmp/deskhand-");
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function listening(...address) {
  const server = createServer((socket) => socket.end("reached")).listen(...address);
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server.address();
}

describeWith(["bubblewrap", "git"], "the sandbox", () => {
  test("a command needs no rule, writes in the project and /tmp, and can be undone", async () => {
    const box = project({ "build/a": "" });
    expect(await box.run("echo 1 >a; echo 2 >/tmp/kept; echo 3 >/dev/stderr; rm -rf build")).toBe("3\n[Exit code 0.]");
    expect(await box.run("cat a /tmp/kept")).toBe("1\n2\n[Exit code 0.]");
    undo(box);
    expect([existsSync(box.path("a")), existsSync(box.path("build/a"))]).toEqual([false, true]);
    for (const command of [
      "rm -rf .git/objects",
      "rm -rf ./.g*",
      "rm -rf {.git,x}",
      "rm -rf **",
      "rm -rf ../project",
      "cd .. && rm -rf project",
    ]) {
      expect(await box.run(command)).toContain("needs approval");
    }
  });

  test("it cannot write elsewhere, also by mounting again", async () => {
    const folder = elsewhere();
    const text = await project().run(`mount -o remount,rw /; ln -s ${folder} out; touch out/a ${folder}/b`);
    expect(text).toMatch(/Read-only file system.*It ran in the sandbox/s);
    expect([existsSync(join(folder, "a")), existsSync(join(folder, "b"))]).toEqual([false, false]);
  });

  test("it reaches no port and no socket", async () => {
    const { port } = await listening(0, "127.0.0.1");
    const socket = await listening(join(elsewhere(), "socket"));
    for (const target of [`${port}, '127.0.0.1'`, `'${socket}'`]) {
      const command = `node -e "require('net').connect(${target}).pipe(process.stdout)"`;
      expect(await project({}, { shell: {}, permissions: { allow: ["execute"] } }).run(command)).toContain("reached");
      expect(await project().run(command)).toMatch(/ECONNREFUSED|EACCES/);
    }
  });

  test("it cannot read a denied file, under any name", async () => {
    const folder = elsewhere();
    execFileSync("sh", ["-c", "echo hush >key"], { cwd: folder });
    const deny = ["read(.env)", "read(conf/secret)", "read(private)", `read(${folder}/key)`];
    const box = project({ "sub/.env": "hush", "conf/secret": "hush", "private/a": "hush" }, { permissions: { deny } });
    const tries = [
      "cat sub/.env private/a",
      `cat ${folder}/key`,
      "ln conf/secret x",
      "mv conf moved",
      "umount sub/.env",
      "grep -r '' .",
    ];
    for (const command of tries) expect(await box.run(command)).not.toContain("hush");
    expect(box.read("conf/secret")).toBe("hush");
  });

  test("nor through git's past", async () => {
    const box = project({ ".env": "hush" }, { permissions: { deny: ["read(.env)"] } });
    execFileSync("sh", ["-c", `git init -q; git add .; ${COMMIT} a`], { cwd: box.project, env: box.env });
    expect(await box.run("git cat-file -p HEAD:.env")).toMatch(/^fatal/);
  });

  test("git commits, and its hooks and config and Deskhand's settings cannot be written", async () => {
    const box = project({ a: "", "agent.config.yaml": "", "made/x": "" }, { permissions: { deny: ["write(made)"] } });
    execFileSync("git", ["init", "-q"], { cwd: box.project, env: box.env });
    expect(await box.run(`git add a && ${COMMIT} a`)).toBe("[Exit code 0.]");
    for (const path of [".git/hooks/pre-commit", ".git/config", "agent.config.yaml", "made/x"]) {
      expect(await box.run(`echo x >>${path}`)).toContain("Read-only");
    }
    expect(await box.run("echo other >.git/commondir")).toContain("was removed");
    expect(existsSync(box.path(".git/commondir"))).toBe(false);
    expect(await box.run("mv .git other")).toContain("busy");
  });

  test("a command that it stopped is offered again outside, with a question", async () => {
    const file = join(elsewhere(), "a");
    const asked = [];
    const answers = ["decline", "accept"];
    const answer = ({ message }) => ({ action: answers[asked.push(message) - 1] });
    const box = project({}, { answer, permissions: { allow: ["execute"] } });
    expect([await box.run("false"), asked]).toEqual(["[Exit code 1.]", []]);
    expect([await box.run(`touch ${file}`), existsSync(file)]).toEqual([expect.stringContaining("refused"), false]);
    expect([await box.run(`touch ${file}`), existsSync(file)]).toEqual([expect.stringContaining("Exit code 0"), true]);
    expect(asked[0]).toMatch(/outside.*It said: .*Read-only/s);
  });

  test("a command on a terminal is confined too", async () => {
    const box = project();
    const [, id] = /with id (\d+)/.exec(await box.run("sh", { interactive: true }));
    expect(await box.text("input", { id, text: `touch ${elsewhere()}/a` })).toContain("Read-only");
    expect(await box.text("stop", { id })).toContain("Stopped");
  });

  test("the check is confined, and stored keys are out of sight", async () => {
    const file = join(elsewhere(), "a");
    const { box, model, ask } = await scripted(
      [call("shell__run", { command: "cat ../home/agent.config.yaml" }), "Done."],
      { permissions: {} },
    );
    const { code } = await ask("go", "--sandbox", "--check", `touch ${file}`, "--retries", "0");
    expect([code, existsSync(file), box.read("../home/agent.config.yaml")]).toEqual([
      1,
      false,
      expect.stringContaining("scripted"),
    ]);
    expect(model.results()[0]).not.toContain("scripted");
  });
});

test("where commands cannot be confined, the flag is refused", async () => {
  const { box, model } = await scripted(["never"], {
    files: { "../bin/bwrap": "#!/bin/sh\necho no namespaces >&2; exit 1" },
  });
  mkdirSync(box.path("../empty"));
  execFileSync("chmod", ["+x", box.path("../bin/bwrap")]);
  for (const [folder, words] of [
    ["../empty", "needs bubblewrap"],
    ["../bin", "no namespaces"],
  ]) {
    const run = await box.run(["run", "go", "--sandbox"], { env: { PATH: box.path(folder) } });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  }
  expect(model.requests).toEqual([]);
});
