import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { selfCommand } from "../../src/platform/self.ts";

/** A temporary home and project, and a cleared environment to run the real command in. The caller removes it. */
export function openSandbox(files = {}, extraEnv = {}, emptyFolder = mkdtempSync(join(tmpdir(), "deskhand-"))) {
  const root = realpathSync(emptyFolder);
  const [home, project] = [join(root, "home"), join(root, "project")];
  for (const folder of [home, project]) mkdirSync(folder);
  const path = `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`;
  const env = { PATH: path, HOME: root, DESKHAND_HOME: home, LANG: "C.UTF-8", ...extraEnv };
  const children = [];
  const box = {
    root,
    home,
    project,
    env,
    /** Paths are relative to the project; the home folder is ../home. */
    path: (name) => resolve(project, name),
    read: (name) => readFileSync(box.path(name), "utf8"),
    write(name, content) {
      mkdirSync(dirname(box.path(name)), { recursive: true });
      writeFileSync(box.path(name), content);
    },
    /** Writes the home folder's config. */
    configure: (config) => box.write("../home/agent.config.yaml", JSON.stringify(config)),
    /** Starts `deskhand ARGS`. `output` grows as it runs, and `done` gives {code, signal, stdout, stderr}. */
    start(args, { input = "", env: more = {}, cwd = project, command = selfCommand([]) } = {}) {
      const child = spawn(command.command, [...command.args, ...args], { cwd, env: { ...env, ...more } });
      children.push(child);
      const output = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"]) {
        child[name].setEncoding("utf8").on("data", (text) => {
          output[name] += text;
        });
      }
      child.stdin.on("error", () => {});
      if (input !== null) child.stdin.end(input);
      const done = new Promise((settle) => child.on("close", (code, signal) => settle({ code, signal, ...output })));
      return { child, output, done };
    },
    run: (args, options?) => box.start(args, options).done,
    remove() {
      for (const child of children) child.kill("SIGKILL");
      rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    },
  };
  for (const [name, content] of Object.entries(files)) box.write(name, content);
  return box;
}

/** A sandbox that goes away with the running test. */
export function sandbox(files = {}, extraEnv = {}) {
  const box = openSandbox(files, extraEnv);
  onTestFinished(box.remove);
  return box;
}

/** The events that `--json` printed. */
export const eventsOf = (stdout) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
