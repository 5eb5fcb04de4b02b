import type { Detached, DetachedOptions } from "./detached.ts";
import { withWindowsBasics } from "./environment-win32.ts";
import { Failure } from "./errors.ts";
import { CloseHandle, GetLastError, kernel32, struct } from "./win32/api.ts";

struct("PROCESS_INFORMATION", { process: "HANDLE", thread: "HANDLE", pid: "DWORD", threadId: "DWORD" });

const CreateProcess = kernel32(
  "BOOL CreateProcessW(LPCWSTR program, void *line, void *, void *, BOOL inherit, DWORD flags, void *env, LPCWSTR cwd, void *startup, _Out_ PROCESS_INFORMATION *)",
);
const WaitForSingleObject = kernel32("DWORD WaitForSingleObject(HANDLE, DWORD ms)");
const GetExitCodeProcess = kernel32("BOOL GetExitCodeProcess(HANDLE, _Out_ DWORD *)");

const CREATE = {
  NEW_CONSOLE: 0x10,
  NEW_PROCESS_GROUP: 0x200,
  UNICODE_ENVIRONMENT: 0x400,
  BREAKAWAY_FROM_JOB: 0x1000000,
  NO_WINDOW: 0x8000000,
};
const STARTUPINFO_BYTES = 104;
const STARTUPINFO_FLAGS_AT = 60;
const STARTF_USESTDHANDLES = 0x100;
const WAIT_OBJECT_0 = 0;

/** Node's `detached` leaves the child in its parent's job object, which an MCP host closes to end a server's tree. */
export function start(command: string, args: readonly string[], cwd: string, options: DetachedOptions): Detached {
  // Windows would hand these to cmd, which reads an argument's & and | as commands.
  if (/\.(bat|cmd)[. ]*$/i.test(command)) throw new Failure("platform.program_is_script", { command });
  const line = wide([command, ...args].map(quoted).join(" "));
  const env = environmentBlock(withWindowsBasics(options.env ?? process.env));
  const startup = Buffer.alloc(STARTUPINFO_BYTES);
  startup.writeUInt32LE(STARTUPINFO_BYTES);
  // With no handles given, the child cannot end up holding our pipes open.
  startup.writeUInt32LE(STARTF_USESTDHANDLES, STARTUPINFO_FLAGS_AT);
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
    exit() {
      const code = [0];
      const ended = WaitForSingleObject(started.process, 0) === WAIT_OBJECT_0;
      return ended && GetExitCodeProcess(started.process, code) ? code[0] : undefined;
    },
  };
}

function wide(text: string): Buffer {
  return Buffer.from(`${text}\0`, "utf16le");
}

/** Windows wants the variables sorted by name, whatever its case. */
function environmentBlock(env: NodeJS.ProcessEnv): Buffer {
  const names = Object.keys(env).filter((name) => env[name] !== undefined);
  names.sort((a, b) => (a.toUpperCase() < b.toUpperCase() ? -1 : 1));
  return wide(`${names.map((name) => `${name}=${env[name]}`).join("\0")}\0`);
}

/** Backslashes are special only before a quote, the closing one included. */
function quoted(argument: string): string {
  return /[\s"]|^$/.test(argument)
    ? `"${argument.replace(/(\\*)("|$)/g, (_, run, end) => run + run + (end && '\\"'))}"`
    : argument;
}
