// The parts of starting a process without Node.
import { type Handle, kernel32, struct } from "./api.ts";

struct("PROCESS_INFORMATION", { process: "HANDLE", thread: "HANDLE", pid: "DWORD", threadId: "DWORD" });

export const CreateProcess = kernel32(
  "BOOL CreateProcessW(LPCWSTR program, void *line, void *, void *, BOOL inherit, DWORD flags, void *env, LPCWSTR cwd, void *startup, _Out_ PROCESS_INFORMATION *)",
);
const WaitForSingleObject = kernel32("DWORD WaitForSingleObject(HANDLE, DWORD ms)");
const GetExitCodeProcess = kernel32("BOOL GetExitCodeProcess(HANDLE, _Out_ DWORD *)");

const STARTUPINFO_BYTES = 104;
const STARTUPINFOEX_BYTES = 112;
const STARTUPINFO_FLAGS_AT = 60;
const STARTF_USESTDHANDLES = 0x100;
const WAIT_OBJECT_0 = 0;

/** It gives no handles, so the child cannot end up holding our pipes open. `attributes` is an attribute list's address. */
export function startupInfo(attributes?: bigint): Buffer {
  const startup = Buffer.alloc(attributes === undefined ? STARTUPINFO_BYTES : STARTUPINFOEX_BYTES);
  startup.writeUInt32LE(startup.length);
  startup.writeUInt32LE(STARTF_USESTDHANDLES, STARTUPINFO_FLAGS_AT);
  if (attributes !== undefined) startup.writeBigUInt64LE(attributes, STARTUPINFO_BYTES);
  return startup;
}

/** Nothing while it runs. */
export function exitCodeOf(process: Handle): number | undefined {
  const code = [0];
  const ended = WaitForSingleObject(process, 0) === WAIT_OBJECT_0;
  return ended && GetExitCodeProcess(process, code) ? code[0] : undefined;
}

export function wide(text: string): Buffer {
  return Buffer.from(`${text}\0`, "utf16le");
}

/** Windows wants the variables sorted by name, whatever its case. */
export function environmentBlock(env: NodeJS.ProcessEnv): Buffer {
  const names = Object.keys(env).filter((name) => env[name] !== undefined);
  names.sort((a, b) => (a.toUpperCase() < b.toUpperCase() ? -1 : 1));
  return wide(`${names.map((name) => `${name}=${env[name]}`).join("\0")}\0`);
}

/** Backslashes are special only before a quote, the closing one included. */
export function quoted(argument: string): string {
  return /[\s"]|^$/.test(argument)
    ? `"${argument.replace(/(\\*)("|$)/g, (_, run, end) => run + run + (end && '\\"'))}"`
    : argument;
}
