import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "./errors.ts";
import { whereIs } from "./programs.ts";

export interface Shell {
  path: string;
  dialect: "posix" | "powershell" | "cmd";
  /** For the model: which shell it is, and what differs there. */
  description: string;
}

/** The shell that commands run in: the configured one, else the best that this machine has. */
export function findShell(program?: string): Shell {
  const path = program === undefined ? defaultShell() : whereIs(program);
  if (!path) throw new UsageError("platform.no_shell", { program: String(program) });
  const name = basename(path)
    .toLowerCase()
    .replace(/\.exe$/, "");
  if (name === "pwsh") return { path, dialect: "powershell", description: "PowerShell 7" };
  if (name === "cmd") return { path, dialect: "cmd", description: "cmd.exe (one line per command)" };
  if (name !== "powershell") return { path, dialect: "posix", description: name };
  const pitfalls = [
    "no && or ||",
    "it drops double quotes inside a program's arguments, so put code in a file",
    "> and Set-Content add a BOM, so write files with the file tools",
  ].join("; ");
  return { path, dialect: "powershell", description: `Windows PowerShell 5.1 (${pitfalls})` };
}

function defaultShell(): string {
  if (process.platform !== "win32") return existsSync("/bin/bash") ? "/bin/bash" : (whereIs("bash") ?? "/bin/sh");
  const system = join(process.env.SystemRoot ?? "C:\\Windows", "System32");
  const powershell = join(system, "WindowsPowerShell", "v1.0", "powershell.exe");
  const pwsh = whereIs("pwsh.exe") ?? whereIs(join(process.env.ProgramFiles ?? system, "PowerShell", "7", "pwsh.exe"));
  // Where its modules were removed, PowerShell starts and can do nothing.
  return pwsh ?? (existsSync(join(dirname(powershell), "Modules")) ? powershell : join(system, "cmd.exe"));
}
