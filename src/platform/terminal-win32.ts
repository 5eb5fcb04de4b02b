// A pseudo console, which Windows has had since version 1809 of Windows 10.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import koffi from "koffi";
import { withWindowsBasics } from "./environment-win32.ts";
import { Failure } from "./errors.ts";
import { type RunningTerminal, TERMINAL_SIZE, type TerminalOptions } from "./terminal.ts";
import { jobFor } from "./tree-win32.ts";
import { CloseHandle, GetLastError, type Handle, kernel32 } from "./win32/api.ts";
import { withDriveLetter } from "./win32/drives.ts";
import { CreateProcess, environmentBlock, exitCodeOf, quoted, startupInfo, wide } from "./win32/process.ts";

const CreateFile = kernel32(
  "HANDLE CreateFileW(LPCWSTR, DWORD access, DWORD share, void *, DWORD how, DWORD flags, HANDLE)",
);
const CreatePseudoConsole = kernel32(
  "HRESULT CreatePseudoConsole(DWORD size, HANDLE input, HANDLE output, DWORD flags, _Out_ HANDLE *)",
);
const InitializeAttributes = kernel32(
  "BOOL InitializeProcThreadAttributeList(void *list, DWORD count, DWORD flags, _Inout_ size_t *bytes)",
);
const UpdateAttribute = kernel32(
  "BOOL UpdateProcThreadAttribute(void *list, DWORD flags, size_t name, HANDLE value, size_t bytes, void *, void *)",
);
const ResumeThread = kernel32("DWORD ResumeThread(HANDLE)");
const ClosePseudoConsole = koffi.load("kernel32.dll").func("void ClosePseudoConsole(HANDLE)");

const GENERIC = { READ: 0x80000000, WRITE: 0x40000000 };
const OPEN_EXISTING = 3;
const ATTRIBUTE_PSEUDOCONSOLE = 0x20016;
const ATTRIBUTE_LIST_BYTES = 256;
const CREATE = { SUSPENDED: 0x4, UNICODE_ENVIRONMENT: 0x400, EXTENDED_STARTUPINFO: 0x80000 };
const HANDLE_BYTES = 8;
const POLL_MS = 30;
const DRAIN_MS = 300;

export async function start(
  command: string,
  args: readonly string[],
  options: TerminalOptions,
): Promise<RunningTerminal> {
  const [input, output] = [await pipe(GENERIC.READ), await pipe(GENERIC.WRITE)];
  output.ours.on("data", options.onOutput);
  const made = [0];
  const result = CreatePseudoConsole(
    (TERMINAL_SIZE.rows << 16) | TERMINAL_SIZE.cols,
    input.theirs,
    output.theirs,
    0,
    made,
  );
  for (const { theirs } of [input, output]) CloseHandle(theirs);
  if (result !== 0) throw new Failure("platform.windows_did_not_start", { command, error: result });
  const [pseudoConsole] = made;

  const attributes = Buffer.alloc(ATTRIBUTE_LIST_BYTES);
  InitializeAttributes(attributes, 1, 0, [attributes.length]);
  UpdateAttribute(attributes, 0, ATTRIBUTE_PSEUDOCONSOLE, pseudoConsole, HANDLE_BYTES, null, null);
  const line = wide([quoted(command), ...(options.verbatim ? args : args.map(quoted))].join(" "));
  const env = environmentBlock(withWindowsBasics(options.env));
  const flags = CREATE.SUSPENDED | CREATE.UNICODE_ENVIRONMENT | CREATE.EXTENDED_STARTUPINFO;
  const started = { process: 0, thread: 0, pid: 0 };
  const startup = startupInfo(koffi.address(attributes));
  const isStarted = CreateProcess(
    command,
    line,
    null,
    null,
    0,
    flags,
    env,
    withDriveLetter(options.cwd),
    startup,
    started,
  );
  const error = GetLastError();
  const close = async (): Promise<void> => {
    // Closing waits until the last output has been read, which only this thread can do.
    await new Promise((resolve) => ClosePseudoConsole.async(pseudoConsole, resolve));
    await Promise.race([output.closed, sleep(DRAIN_MS)]);
    for (const { ours } of [input, output]) ours.destroy();
  };
  if (!isStarted) {
    await close();
    throw new Failure("platform.windows_did_not_start", { command, error });
  }
  const job = jobFor(command);
  job.add(started.process);
  ResumeThread(started.thread);
  CloseHandle(started.thread);

  const waitForEnd = async () => {
    while (exitCodeOf(started.process) === undefined) await sleep(POLL_MS);
    const code = exitCodeOf(started.process) ?? null;
    CloseHandle(started.process);
    await close();
    return { code, signal: null };
  };
  return { ended: waitForEnd(), kill: job.kill, type: (keys) => void input.ours.write(keys) };
}

/** The console needs a handle that blocks, and Node a socket that does not. A named pipe gives one at each end. */
async function pipe(access: number): Promise<{ ours: Socket; theirs: Handle; closed: Promise<unknown> }> {
  const name = `\\\\.\\pipe\\deskhand-${randomUUID()}`;
  const server = createServer().listen(name);
  await once(server, "listening");
  const theirs: Handle = CreateFile(name, access, 0, null, OPEN_EXISTING, 0, 0);
  const [ours] = (await once(server, "connection")) as [Socket];
  server.close();
  ours.on("error", () => {});
  return { ours, theirs, closed: new Promise((resolve) => ours.once("close", resolve)) };
}
