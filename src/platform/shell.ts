import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { UsageError } from "./errors.ts";
import { whereIs } from "./programs.ts";
import { inWindowsFolder, windowsPowerShellPath } from "./windows-folder.ts";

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
  const name = shellName(path);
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
  const system = inWindowsFolder("System32");
  const pwsh = whereIs("pwsh.exe") ?? whereIs(join(process.env.ProgramFiles ?? system, "PowerShell", "7", "pwsh.exe"));
  return pwsh ?? windowsPowerShell() ?? join(system, "cmd.exe");
}

/** Such as `bash` or `pwsh`, on any system. */
export function shellName(path: string): string {
  return basename(path)
    .toLowerCase()
    .replace(/\.exe$/, "");
}

/** The path of PowerShell 5.1, unless it lacks its modules, as under Wine. It then starts and can do nothing. */
export function windowsPowerShell(): string | undefined {
  const path = windowsPowerShellPath();
  return existsSync(join(path, "..", "Modules")) ? path : undefined;
}
