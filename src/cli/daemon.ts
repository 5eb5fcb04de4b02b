import { settleLanguage } from "../config/language.ts";
import { onStdout } from "../messages/telling.ts";
import { logOnCommand, logOnEntry } from "../platform/autostart.ts";
import { daemonStatus, ensureDaemon, stopDaemon } from "../platform/daemon.ts";
import { startDetached } from "../platform/detached.ts";
import { EXIT, Failure } from "../platform/errors.ts";
import { ensureFolder, homeFolder } from "../platform/home.ts";
import { selfCommand } from "../platform/self.ts";
import { defineCommand, type Group, type Input, type Values, valued } from "./command.ts";
import { jsonOption } from "./options.ts";
import { printResult } from "./print.ts";

const flags = { ...jsonOption, home: valued("FOLDER", "daemon --home") };
type DaemonFlags = Values<typeof flags>;

/** Every subcommand takes the same flags. */
function loader(action: (values: DaemonFlags) => Promise<number>) {
  const run = async ({ values }: Input<typeof flags>) => {
    if (values.home) {
      process.env.DESKHAND_HOME = values.home;
      // That folder's config may name a language.
      await settleLanguage(values.json ? ["--json"] : [], { usesScreen: true });
    }
    return action(values);
  };
  return () => defineCommand({ flags, run });
}

export const group: Group = {
  details: "daemon: details",
  default: "status",
  subcommands: [
    { name: "start", summary: "daemon start", load: loader(start) },
    { name: "stop", summary: "daemon stop", load: loader(stop) },
    { name: "status", summary: "daemon status", load: loader(status) },
    { name: "run", summary: "daemon run", load: loader(runInTerminal) },
    { name: "install", summary: "daemon install", load: loader(install) },
    { name: "uninstall", summary: "daemon uninstall", load: loader(uninstall) },
    // These two are the steps by which ensureDaemon starts it.
    { name: "detach", load: loader(detach) },
    { name: "on-demand", load: loader(runOnDemand) },
  ],
};

async function start(values: DaemonFlags): Promise<number> {
  await ensureDaemon({ stay: true });
  return status(values);
}

async function stop(values: DaemonFlags): Promise<number> {
  const stopped = await stopDaemon();
  return printResult(values, { stopped }, onStdout("board.daemon_stopped", { wasRunning: stopped }));
}

async function status(values: DaemonFlags): Promise<number> {
  const found = await daemonStatus();
  const text = found ? onStdout("board.daemon_running", found) : onStdout("board.daemon_not_running");
  printResult(values, { running: found !== undefined, ...found }, text);
  return found ? EXIT.done : EXIT.failed;
}

async function runInTerminal(): Promise<number> {
  if (await runHere(true)) return EXIT.done;
  throw new Failure("cli.daemon_running");
}

async function install(values: DaemonFlags): Promise<number> {
  const entry = await logOnEntry(homeFolder());
  entry.write(logOnCommand(homeFolder()));
  return printResult(values, { installed: entry.place }, onStdout("board.daemon_installed", { place: entry.place }));
}

async function uninstall(values: DaemonFlags): Promise<number> {
  const entry = await logOnEntry(homeFolder());
  const removed = entry.exists();
  if (removed) entry.remove();
  return printResult(values, { removed }, onStdout("board.daemon_uninstalled", { wasInstalled: removed }));
}

async function detach(): Promise<number> {
  const { command, args } = selfCommand(["daemon", "on-demand"]);
  console.log(String((await startDetached(command, args, ensureFolder(homeFolder()))).pid));
  return EXIT.done;
}

async function runOnDemand(): Promise<number> {
  const { logError } = await import("../companion/log.ts");
  process.on("uncaughtException", logError);
  await runHere(false).catch(logError);
  return EXIT.done;
}

async function runHere(stay: boolean): Promise<boolean> {
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stopping.abort());
  const { runDaemon } = await import("../companion/daemon.ts");
  return runDaemon({ home: homeFolder(), stay, signal: stopping.signal });
}
