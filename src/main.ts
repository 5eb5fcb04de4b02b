import { EXIT, Failure, messageOf } from "./platform/errors.ts";

type Command = () => Promise<{ main(args: string[]): Promise<number> }>;

const COMMANDS: Record<string, Command> = {
  run: async () => {
    const { dispatch } = await import("./cli/dispatch.ts");
    const load = async () => (await import("./cli/run.ts")).command;
    const summary = "one unattended run; the answer goes to stdout";
    return { main: (args) => dispatch({ name: "run", positionals: ["[PROMPT...]"], summary, load }, args) };
  },
  undo: () => import("./cli/undo.ts"),
  init: () => import("./cli/init.ts"),
  trust: () => import("./cli/trust.ts"),
  doctor: () => import("./cli/doctor.ts"),
  serve: () => import("./cli/serve.ts"),
  mcp: () => import("./cli/mcp.ts"),
  gui: () => import("./cli/gui.ts"),
  flow: () => import("./cli/flow.ts"),
  task: () => import("./cli/task.ts"),
  board: () => import("./cli/board.ts"),
  pet: () => import("./cli/pet.ts"),
  report: () => import("./cli/report.ts"),
  job: () => import("./cli/job.ts"),
  daemon: () => import("./cli/daemon.ts"),
  work: () => import("./cli/work.ts"),
  licenses: () => import("./cli/licenses.ts"),
  // Not for users: the process that the desktop tools start on Windows.
  "--read-trees": () => import("./desktop/win32/msaa/main.ts"),
};

async function dispatch(args: string[]): Promise<number> {
  const [first = "", ...rest] = args;
  if (first === "--version" || first === "-v") {
    process.stdout.write(`${(await import("./platform/version.ts")).VERSION}\n`);
    return EXIT.done;
  }
  if (["help", "--help", "-h"].includes(first)) return (await import("./cli/overview.ts")).main();
  const command = Object.hasOwn(COMMANDS, first) ? COMMANDS[first] : undefined;
  return command ? (await command()).main(rest) : session(args);
}

/** A window that a double click opened would close on the error before anyone could read it. */
async function session(args: string[]): Promise<number> {
  const code = await (await import("./cli/session.ts")).main(args).catch(report);
  if (code === EXIT.failed || code === EXIT.usage) await (await import("./cli/double-click.ts")).holdErrorOnScreen();
  return code;
}

async function report(error: unknown): Promise<number> {
  const { printable } = await import("./platform/text.ts");
  const exitCode = error instanceof Failure ? error.exitCode : EXIT.failed;
  const text = process.env.DESKHAND_DEBUG && error instanceof Error ? String(error.stack) : messageOf(error);
  (exitCode === EXIT.done ? process.stdout : process.stderr).write(`${printable(text)}\n`);
  return exitCode;
}

/** A command is over when it returns, whatever timers or sockets are left. Output to a pipe is flushed first. */
async function exit(code: number): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write("", resolve));
  }
  process.exit(code);
}

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on("error", () => {});
dispatch(process.argv.slice(2)).catch(report).then(exit);
