import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once as event } from "node:events";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { ROOT, sha256 } from "../../build/project.ts";
import { builtExecutable, once } from "./package.ts";

const WINE = "/usr/lib/wine/wine64";
const SERVER = "/usr/lib/wine/wineserver";
const TEMPLATE = join(ROOT, "node_modules/.cache/wine");

// Both fixes touch only the prefix, so the executable is tested as it ships.
// Node 24 crashes on Wine 8's VirtualAlloc2, and does without where it finds none.
// ripgrep and libvips import ProcessPrng from a DLL that Wine 8 lacks.
const PREPARE = String.raw`
rm -rf "$WINEPREFIX"
${WINE} wineboot --init >/dev/null 2>&1
${WINE} winecfg -v win10 >/dev/null 2>&1
${SERVER} --wait
cd "$WINEPREFIX/drive_c/windows/system32"
perl -0777 -pi -e 's/\0VirtualAlloc2\0/\0VirtualAllocX\0/g; s/Wine builtin DLL/Wine changed DLL/' kernelbase.dll
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n' >random.def
ld -m i386pep --shared -e 0 -o bcryptprimitives.dll random.def
echo disable >"$WINEPREFIX/.update-timestamp"`;

/** Without winedbg, a crash ends the program instead of waiting in the debugger. A .NET program needs mscoree. */
export const OVERRIDES = "mshtml,winedbg.exe,winemenubuilder.exe=;kernelbase=n,b";

export interface WineOptions {
  /** A Unix path. The default is `wine.project`. */
  cwd?: string;
  /** Added to the environment. Paths in it must be Windows ones. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** Another Windows program to run instead of deskhand.exe, such as "notepad" or a Unix path. */
  program?: string;
}

export type Wine = Awaited<ReturnType<typeof openWine>>;

function environment(prefix: string, home: string) {
  return {
    PATH: "/usr/bin:/bin",
    HOME: home,
    LANG: "C.UTF-8",
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: `mscoree,${OVERRIDES}`,
  };
}

/** A prefix of the caller's own, whose large system folder links to the prepared one. */
async function newPrefix(root: string): Promise<string> {
  const prepared = join(TEMPLATE, "prefix");
  const key = sha256(PREPARE, readFileSync(WINE));
  await once(join(TEMPLATE, "stamp"), key, PREPARE, [], environment(prepared, TEMPLATE));
  const prefix = join(root, "prefix");
  const system = "drive_c/windows";
  cpSync(prepared, prefix, { recursive: true, verbatimSymlinks: true, filter: (path) => !path.endsWith(system) });
  spawnSync("cp", ["-rs", join(prepared, system), join(prefix, system)]);
  return prefix;
}

/** A Wine other than the system's: its two programs, and how to make a prefix inside a folder. */
export interface WineInstallation {
  wine: string;
  server: string;
  newPrefix(root: string): Promise<string>;
}

/**
 * A running Wine with deskhand.exe, a home folder and a project of its own. Allow 180 s, and call `close`.
 * `env` reaches every program: give DISPLAY here, since Wine's desktop stays on the display that it started on.
 * `registry` is added to HKEY_CURRENT_USER, in the form of Wine's user.reg.
 */
export async function openWine({
  env: shared = {},
  registry = "",
  installation = { wine: WINE, server: SERVER, newPrefix },
}: Pick<WineOptions, "env"> & { registry?: string; installation?: WineInstallation } = {}) {
  const root = mkdtempSync(join(tmpdir(), "deskhand-wine-"));
  const [exe, prefix] = await Promise.all([builtExecutable("windows"), installation.newPrefix(root)]);
  appendFileSync(join(prefix, "user.reg"), registry);
  const [home, project] = [join(root, "家 home"), join(root, "项目 project")];
  for (const folder of [home, project]) mkdirSync(folder);
  const path = (unix: string) => `Z:${unix.replaceAll("/", "\\")}`;
  const env = { ...environment(prefix, root), DESKHAND_HOME: path(home), ...shared };

  // Started apart, or Wine's services would inherit the first program's pipes and hold them open.
  await event(spawn(installation.server, ["--persistent=120"], { env, stdio: "ignore" }), "exit");
  await event(spawn(installation.wine, ["cmd", "/c", "exit"], { env, stdio: "ignore" }), "exit");

  /** What to pass to anything else that starts a process, such as an MCP client or tmux. */
  const command = (args: string[], options: WineOptions = {}) => ({
    command: installation.wine,
    args: [options.program ?? exe, ...args],
    cwd: options.cwd ?? project,
    env: { ...env, ...options.env },
  });

  function start(args: string[], options?: WineOptions): ChildProcessWithoutNullStreams {
    const { cwd, env, ...line } = command(args, options);
    return spawn(line.command, line.args, { cwd, env });
  }

  let runs = 0;
  async function run(args: string[], options: WineOptions & { input?: string } = {}) {
    const { cwd, env, ...line } = command(args, options);
    // Every Wine process inherits the Unix stderr, so a pipe would stay open for as long as a launched program runs.
    const log = join(root, `stderr-${++runs}`);
    await using errors = await open(log, "w");
    const child = spawn(line.command, line.args, { cwd, env, stdio: ["pipe", "pipe", errors.fd] });
    child.stdin.on("error", () => {}).end(options.input);
    const [stdout, [code]] = await Promise.all([text(child.stdout), event(child, "exit")]);
    return { code: code as number | null, stdout, stderr: readFileSync(log, "utf8") };
  }

  return {
    exe,
    root,
    prefix,
    home,
    project,
    /** The Windows spelling of an absolute Unix path. */
    path,
    command,
    spawn: start,
    run,
    /** Writes the home folder's config. */
    configure: (config: object) => writeFileSync(join(home, "agent.config.yaml"), JSON.stringify(config)),
    /** Ends every program of this prefix. */
    async close() {
      await event(spawn(installation.server, ["--kill"], { env, stdio: "ignore" }), "exit");
      await event(spawn(installation.server, ["--wait"], { env, stdio: "ignore" }), "exit");
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
