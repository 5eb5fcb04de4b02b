// Confines a command with the kernel's namespaces, through bubblewrap. Landlock alone would not do: it can only add
// rights, so it cannot hide one file of a project, or keep git's hooks in it from being written.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure, UsageError } from "./errors.ts";
import { isInside, outermost, realPath } from "./paths.ts";
import { whereIs } from "./programs.ts";

/** Resolved paths that exist. Where one lies in another, the inner one decides. All else can be read and not written. */
export interface Confinement {
  writable: string[];
  readOnly: string[];
  hidden: string[];
  /** Paths that do not exist, and must not. No mount can hold that, so they are removed when the command has ended. */
  absent: string[];
}

const ISOLATION = [
  "--unshare-all",
  "--cap-drop",
  "ALL",
  "--die-with-parent",
  "--ro-bind",
  "/",
  "/",
  "--dev",
  "/dev",
  "--proc",
  "/proc",
];

/** Bubblewrap takes 9,000 arguments. */
const MAX_MOUNTS = 1400;

let bubblewrap: string | undefined;
let temporary: string | undefined;

/** Throws unless commands can really be confined here. */
export function requireSandbox(): string {
  if (bubblewrap) return bubblewrap;
  if (process.platform !== "linux") throw new UsageError("platform.no_sandbox_on_system");
  const program = whereIs("bwrap");
  if (!program) throw new UsageError("platform.no_bubblewrap");
  const trial = spawnSync(program, [...ISOLATION, "/bin/sh", "-c", ":"], { encoding: "utf8", timeout: 10_000 });
  if (trial.status !== 0)
    throw new UsageError("platform.sandbox_failed", { cause: trial.error ?? trial.stderr.trim() });
  bubblewrap = program;
  return program;
}

/** The program and arguments that run a command confined. It sees a /tmp of its own, which lasts as this process does. */
export function confined(
  command: string,
  args: readonly string[],
  cwd: string,
  { writable, readOnly, hidden }: Confinement,
) {
  const program = requireSandbox();
  const mounts: [path: string, args: string[]][] = [
    ["/tmp", ["--bind", temporaryFolder(), "/tmp"]],
    ...writable.map((path): [string, string[]] => [path, ["--bind", path, path]]),
    ...readOnly.map((path): [string, string[]] => [path, ["--ro-bind", path, path]]),
  ];
  // What lies in the real /tmp is out of sight already.
  const isInSight = (path: string): boolean =>
    !isInside("/tmp", path) || [...writable, ...readOnly].some((shown) => isInside(shown, path));
  const outside = listeningSockets().filter((path) => !hidden.some((folder) => isInside(folder, path)));
  const sealed: string[] = [];
  for (const path of [...hidden, ...outside].filter(isInSight)) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    // A device that is mounted this way cannot be opened, so a read fails instead of finding an empty file.
    if (isFolder === false) mounts.push([path, ["--ro-bind", "/dev/null", path]]);
    if (!isFolder) continue;
    mounts.push([path, ["--perms", "0111", "--tmpfs", path]]);
    sealed.push("--remount-ro", path);
  }
  if (mounts.length > MAX_MOUNTS) throw new Failure("platform.too_many_to_confine", { limit: MAX_MOUNTS });
  const outerFirst = mounts.sort(([a], [b]) => a.length - b.length).flatMap(([, each]) => each);
  const start = ["--setenv", "TMPDIR", "/tmp", "--chdir", cwd, "--", command, ...args];
  return { command: program, args: [...ISOLATION, ...outerFirst, ...sealed, ...start] };
}

/** A socket can be connected to on a read-only disk, and some, such as Docker's or the desktop's, run anything. */
function listeningSockets(): string[] {
  const paths = readFileSync("/proc/net/unix", "utf8").match(/(?<= \d+ )\/.*/g) ?? [];
  // Those of another network namespace are not listed.
  const services = [`/run/user/${process.getuid?.()}/bus`, "/run/dbus", "/run/docker.sock", "/run/podman", "/run/WSL"];
  return outermost([...paths, ...services].filter((path) => existsSync(path)).map(realPath));
}

function temporaryFolder(): string {
  if (temporary) return temporary;
  const folder = mkdtempSync(join(tmpdir(), "deskhand-sandbox-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  temporary = folder;
  return folder;
}
