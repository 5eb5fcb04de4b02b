import { type SpawnOptions, spawn } from "node:child_process";
import { resolve } from "node:path";
import { spawn as spawnScript } from "cross-spawn";
import { withWindowsBasics } from "./environment-win32.ts";
import { Failure } from "./errors.ts";
import type { ProcessTree } from "./processes.ts";
import { whereIs } from "./programs.ts";
import { CloseHandle, type Handle, kernel32, OpenProcess } from "./win32/api.ts";
import { withDriveLetter } from "./win32/drives.ts";

const CreateJobObject = kernel32("HANDLE CreateJobObjectW(void *attributes, LPCWSTR name)");
const SetInformationJobObject = kernel32("BOOL SetInformationJobObject(HANDLE, int kind, void *value, DWORD size)");
const AssignProcessToJobObject = kernel32("BOOL AssignProcessToJobObject(HANDLE job, HANDLE process)");
const TerminateJobObject = kernel32("BOOL TerminateJobObject(HANDLE, UINT exitCode)");

const PROCESS_TERMINATE = 0x1;
const PROCESS_SET_QUOTA = 0x100;
const JobObjectExtendedLimitInformation = 9;
const JOB_OBJECT_LIMIT_BREAKAWAY_OK = 0x800;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000;
/** The size of JOBOBJECT_EXTENDED_LIMIT_INFORMATION on x64, and an offset in it. */
const LIMITS = { size: 144, flags: 16 };

// cross-spawn looks for cmd in our own environment, not in the child's.
process.env.ComSpec ||= withWindowsBasics({}).ComSpec;

function limitsFor(program: string): Buffer {
  // The background process and launched programs leave the job. Git Bash would take that way out for every command.
  const leave = /(^|[\\/])(ba|da|z)?sh\.exe$/i.test(program) ? 0 : JOB_OBJECT_LIMIT_BREAKAWAY_OK;
  const limits = Buffer.alloc(LIMITS.size);
  limits.writeUInt32LE(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | leave, LIMITS.flags);
  return limits;
}

/** Left to Windows, a bare name would mean a file of that name in the project. */
function locate(command: string, { env = process.env, cwd = "." }: SpawnOptions): string {
  const path = Object.entries(env).find(([name]) => name.toUpperCase() === "PATH")?.[1];
  const program = whereIs(/[\\/]/.test(command) ? resolve(String(cwd), command) : command, path);
  if (program) return program;
  throw Object.assign(new Error(`spawn ${command} ENOENT`), { code: "ENOENT" });
}

/** A job object, because `taskkill /T` loses a process whose parent has exited. */
export function jobFor(program: string): { add(process: Handle): void; kill(): void } {
  let job = CreateJobObject(null, null);
  const limits = limitsFor(program);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, limits, limits.length);
  return {
    add: (process) => void AssignProcessToJobObject(job, process),
    kill() {
      if (!job) return;
      TerminateJobObject(job, 1);
      CloseHandle(job);
      job = 0;
    },
  };
}

export function start(command: string, args: readonly string[], options: SpawnOptions): ProcessTree {
  const program = locate(command, options);
  const cwd = withDriveLetter(resolve(String(options.cwd ?? ".")));
  if (cwd.startsWith("\\\\") && /\\cmd\.exe$/i.test(program)) {
    throw new Failure("platform.cmd_on_share", { cwd });
  }
  const isScript = /\.(cmd|bat)$/i.test(program);
  const job = jobFor(program);
  const env = withWindowsBasics(options.env ?? process.env);
  const child = (isScript ? spawnScript : spawn)(program, args, { windowsHide: true, ...options, cwd, env });
  const handle = child.pid && OpenProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, 0, child.pid);
  if (handle) {
    job.add(handle);
    CloseHandle(handle);
  }
  const kill = (): void => {
    job.kill();
    child.kill();
  };
  return { child, kill };
}
