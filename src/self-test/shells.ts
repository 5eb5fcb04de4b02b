// The shells that this PC may have.

import { join } from "node:path";
import { whereIs } from "../platform/programs.ts";
import { findShell, type Shell, shellName, windowsPowerShell } from "../platform/shell.ts";
import { inWindowsFolder } from "../platform/windows-folder.ts";

export interface KnownShell {
  id: string;
  /** A product's name, the same in every language. */
  name: string;
  /** Missing where the PC does not have it. */
  shell?: Shell;
  /** The config names it, so that no command can run without it. */
  isRequired?: boolean;
}

/** `configured` is `shell.program`. It stands in for the usual shell of its kind, or else is added. */
export function knownShells(configured?: string): KnownShell[] {
  const usual = process.platform === "win32" ? windowsShells() : posixShells();
  if (configured === undefined) return usual;
  const chosen = shellAt(configured);
  if (!chosen) return [...usual, { id: "configured", name: configured, isRequired: true }];
  const same = usual.find(({ id }) => id === shellName(chosen.path));
  if (!same) return [...usual, { id: "configured", name: shellName(chosen.path), shell: chosen }];
  return usual.map((known) => (known === same ? { ...known, shell: chosen } : known));
}

function shellAt(...programs: string[]): Shell | undefined {
  const path = programs.map((program) => whereIs(program)).find(Boolean);
  return path ? findShell(path) : undefined;
}

function posixShells(): KnownShell[] {
  return [
    { id: "bash", name: "bash", shell: shellAt("/bin/bash", "bash") },
    { id: "sh", name: "sh", shell: shellAt("/bin/sh") },
    { id: "pwsh", name: "PowerShell 7", shell: shellAt("pwsh") },
  ];
}

function windowsShells(): KnownShell[] {
  const { ProgramFiles = "C:\\Program Files" } = process.env;
  const builtIn = windowsPowerShell();
  const powershell = builtIn ? shellAt(builtIn) : undefined;
  return [
    { id: "pwsh", name: "PowerShell 7", shell: shellAt("pwsh.exe", join(ProgramFiles, "PowerShell/7/pwsh.exe")) },
    { id: "powershell", name: "Windows PowerShell 5.1", shell: powershell },
    { id: "cmd", name: "cmd", shell: shellAt(inWindowsFolder("System32", "cmd.exe")) },
    // The bash.exe on the PATH is often the one that starts WSL.
    { id: "bash", name: "Git Bash", shell: shellAt(join(ProgramFiles, "Git/bin/bash.exe")) },
  ];
}
