import { join } from "node:path";

/** The path of something that ships with Windows, which is never looked for on PATH. */
export function inWindowsFolder(...names: string[]): string {
  return join(process.env.SystemRoot ?? "C:\\Windows", ...names);
}
