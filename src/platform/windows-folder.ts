import { join } from "node:path";

/** The path of something that ships with Windows, which is never looked for on PATH. */
export function inWindowsFolder(...names: string[]): string {
  return join(process.env.SystemRoot ?? "C:\\Windows", ...names);
}

/** Where PowerShell 5.1 is, whether or not it can run. */
export function windowsPowerShellPath(): string {
  return inWindowsFolder("System32", "WindowsPowerShell", "v1.0", "powershell.exe");
}
