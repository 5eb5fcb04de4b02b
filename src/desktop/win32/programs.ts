// What Windows tells about another process.
import koffi from "koffi";
import { CloseHandle, dll, type Handle, kernel32, OpenProcess, readText, struct } from "../../platform/win32/api.ts";
import type { Program } from "../types.ts";

const PROCESS_BASIC_INFORMATION = struct("PROCESS_BASIC_INFORMATION", {
  exitStatus: "NTSTATUS",
  peb: "uintptr_t",
  affinity: "uintptr_t",
  priority: "LONG",
  pid: "uintptr_t",
  parent: "uintptr_t",
});

const advapi32 = dll("advapi32");
const NtQueryInformationProcess = dll("ntdll")(
  "NTSTATUS NtQueryInformationProcess(HANDLE, int kind, _Out_ PROCESS_BASIC_INFORMATION *, ULONG size, void *)",
);
const QueryFullProcessImageName = kernel32("BOOL QueryFullProcessImageNameW(HANDLE, DWORD, void *, _Inout_ DWORD *)");
const GetProcessTimes = kernel32("BOOL GetProcessTimes(HANDLE, void *created, void *ended, void *kernel, void *user)");
const ReadProcessMemory = kernel32("BOOL ReadProcessMemory(HANDLE, uintptr_t address, void *, size_t size, void *)");
const LocalFree = kernel32("void *LocalFree(void *)");
const CommandLineToArgv = dll("shell32")("void *CommandLineToArgvW(LPCWSTR, _Out_ int *count)");
const OpenProcessToken = advapi32("BOOL OpenProcessToken(HANDLE, DWORD access, _Out_ HANDLE *token)");
const GetTokenInformation = advapi32("BOOL GetTokenInformation(HANDLE, int kind, void *, DWORD size, _Out_ DWORD *)");

const PROCESS_VM_READ = 0x10;
const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
const ProcessBasicInformation = 0;
const TOKEN_QUERY = 8;
const TokenIntegrityLevel = 25;
/** Offsets on x64, from winternl.h. A 32-bit process has a 64-bit PEB too. */
const PEB_PROCESS_PARAMETERS = 0x20;
const PARAMETERS_COMMAND_LINE = 0x70;
const UNICODE_STRING = { size: 16, Length: 0, Buffer: 8 };
const FILETIME_BYTES = 8;
const SID_FIRST_SUBAUTHORITY = 8;
const MAX_ANCESTORS = 32;

export function programOf(pid: number): Program {
  return { pid, path: withProcess(pid, pathOf) ?? "", args: argumentsOf(pid), ancestors: ancestorsOf(pid) };
}

/** Windows drops input to a process of a higher integrity level, and reports success. */
export function outranksUs(pid: number): boolean {
  const theirs = withProcess(pid, integrityOf);
  const ours = withProcess(process.pid, integrityOf);
  // A process that cannot be opened belongs to another user or to the system.
  return ours !== undefined && (theirs === undefined || theirs > ours);
}

function withProcess<T>(pid: number, use: (process: Handle) => T, moreAccess = 0): T | undefined {
  const handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | moreAccess, 0, pid);
  if (!handle) return undefined;
  try {
    return use(handle);
  } finally {
    CloseHandle(handle);
  }
}

function pathOf(process: Handle): string {
  return readText((buffer, size) => QueryFullProcessImageName(process, 0, buffer, [size]), 4096);
}

function basicsOf(process: Handle): { peb: number; parent: number } {
  const basics = { peb: 0, parent: 0 };
  const status = NtQueryInformationProcess(
    process,
    ProcessBasicInformation,
    basics,
    PROCESS_BASIC_INFORMATION.size,
    null,
  );
  return status === 0 ? basics : { peb: 0, parent: 0 };
}

function lineageOf(process: Handle): { path: string; parent: number; created: bigint } {
  const created = Buffer.alloc(FILETIME_BYTES);
  const unused = Buffer.alloc(FILETIME_BYTES);
  GetProcessTimes(process, created, unused, unused, unused);
  return { path: pathOf(process), parent: basicsOf(process).parent, created: created.readBigUInt64LE() };
}

/** A parent that has ended, as a launcher does, is the last one, and has no path. */
export function ancestorsOf(pid: number): Program["ancestors"] {
  const ancestors: Program["ancestors"] = [];
  let child = withProcess(pid, lineageOf);
  while (child?.parent && ancestors.length < MAX_ANCESTORS) {
    const parent = withProcess(child.parent, lineageOf);
    // Windows gives the id of an ended parent to a new process, and does not tell the child.
    if (parent && parent.created > child.created) break;
    ancestors.push({ pid: child.parent, path: parent?.path ?? "" });
    child = parent;
  }
  return ancestors;
}

function argumentsOf(pid: number): string[] {
  const line = withProcess(pid, commandLineOf, PROCESS_VM_READ);
  const count = [0];
  const list = line && CommandLineToArgv(line, count);
  if (!list) return [];
  const args = koffi.decode(list, "str16", count[0] ?? 0);
  LocalFree(list);
  return args;
}

function commandLineOf(process: Handle): string {
  const read = (address: number, size: number): Buffer => {
    const bytes = Buffer.alloc(size);
    return size > 0 && ReadProcessMemory(process, address, bytes, size, null) ? bytes : bytes.fill(0);
  };
  const parameters = Number(read(basicsOf(process).peb + PEB_PROCESS_PARAMETERS, 8).readBigUInt64LE());
  const unicodeString = read(parameters + PARAMETERS_COMMAND_LINE, UNICODE_STRING.size);
  const address = Number(unicodeString.readBigUInt64LE(UNICODE_STRING.Buffer));
  return read(address, unicodeString.readUInt16LE(UNICODE_STRING.Length)).toString("utf16le");
}

function integrityOf(process: Handle): number | undefined {
  const token = [0];
  if (!OpenProcessToken(process, TOKEN_QUERY, token)) return undefined;
  // A TOKEN_MANDATORY_LABEL, then the SID that it points to. That is S-1-16-LEVEL.
  const label = Buffer.alloc(128);
  const told = GetTokenInformation(token[0], TokenIntegrityLevel, label, label.length, [0]);
  CloseHandle(token[0]);
  return told
    ? label.readUInt32LE(Number(label.readBigUInt64LE() - koffi.address(label)) + SID_FIRST_SUBAUTHORITY)
    : undefined;
}
