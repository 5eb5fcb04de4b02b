import type { Detached, DetachedOptions } from "./detached.ts";
import { withWindowsBasics } from "./environment-win32.ts";
import { Failure } from "./errors.ts";
import { CloseHandle, GetLastError } from "./win32/api.ts";
import { CreateProcess, environmentBlock, exitCodeOf, quoted, startupInfo, wide } from "./win32/process.ts";

const CREATE = {
  NEW_CONSOLE: 0x10,
  NEW_PROCESS_GROUP: 0x200,
  UNICODE_ENVIRONMENT: 0x400,
  BREAKAWAY_FROM_JOB: 0x1000000,
  NO_WINDOW: 0x8000000,
};

/** Node's `detached` leaves the child in its parent's job object, which an MCP host closes to end a server's tree. */
export function start(command: string, args: readonly string[], cwd: string, options: DetachedOptions): Detached {
  // Windows would hand these to cmd, which reads an argument's & and | as commands.
  if (/\.(bat|cmd)[. ]*$/i.test(command)) throw new Failure("platform.program_is_script", { command });
  const line = wide([command, ...args].map(quoted).join(" "));
  const env = environmentBlock(withWindowsBasics(options.env ?? process.env));
  const startup = startupInfo();
  const flags =
    CREATE.UNICODE_ENVIRONMENT | (options.visible ? CREATE.NEW_CONSOLE : CREATE.NO_WINDOW | CREATE.NEW_PROCESS_GROUP);
  const started = { process: 0, thread: 0, pid: 0 };
  const create = (more: number) =>
    CreateProcess(command, line, null, null, 0, flags | more, env, cwd, startup, started);
  // A job may forbid breaking away. Running inside it is then the best there is.
  if (!create(CREATE.BREAKAWAY_FROM_JOB) && !create(0)) {
    throw new Failure("platform.windows_did_not_start", { command, error: GetLastError() });
  }
  CloseHandle(started.thread);
  return {
    pid: started.pid,
    // The handle stays open, which also keeps Windows from giving the pid to another process.
    exit: () => exitCodeOf(started.process),
  };
}
