import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { ROOT } from "../../build/project.ts";
import { openSandbox } from "../support/sandbox.ts";

const exec = promisify(execFile);

/** The host's own Node, which may be as old as 20, and not the one that the project pins. */
const HOST_PATH = process.env.PATH.split(":")
  .filter((folder) => !folder.includes("node_modules"))
  .join(":");
export const HOST_NODE = which.sync("node", { path: HOST_PATH, nothrow: true }) ?? process.execPath;

/** A project outside the checkout with Deskhand installed in it by npm. The caller removes it. */
export async function install(from: "tarball" | "git URL") {
  const host = openSandbox({ "package.json": '{"type": "module"}' });
  // Without what `npm test` adds, which would pass its own settings on.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(loglevel|local_prefix|ignore_scripts)$/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), PATH: HOST_PATH };
  const npm = (...args) => exec("npm", args, { cwd: host.project, env });

  // A repository of the files as they are now, whether or not they are committed.
  const repository = join(host.root, "deskhand.git");
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) => exec("git", [...identity, "--git-dir", repository, ...args], { cwd: ROOT, env: host.env });
  await git("init", "--bare");
  await git("--work-tree", ROOT, "add", "--all");
  await git("--work-tree", ROOT, "commit", "--message", "All");

  /** Packs a copy, since packing changes package.json for a moment, while other tests read it. */
  async function tarball() {
    const copy = join(host.root, "copy");
    await exec("git", ["clone", repository, copy], { env: host.env });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    const [{ filename }] = JSON.parse((await npm("pack", copy, "--json", "--foreground-scripts=false")).stdout);
    await exec("git", ["diff", "--exit-code"], { cwd: copy, env: host.env });
    return host.path(filename);
  }
  const source = from === "tarball" ? await tarball() : `git+file://${repository}`;
  const { stderr } = await npm(
    "install",
    source,
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    "--no-update-notifier",
  );
  const megabytes = Number.parseInt((await exec("du", ["-sm", host.path("node_modules")])).stdout, 10);
  return { ...host, warnings: stderr, megabytes };
}
