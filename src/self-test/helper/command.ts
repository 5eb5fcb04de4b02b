// How the self-test starts Deskhand as the program that a command runs, so that the PC needs no other.
import { selfCommand } from "../../platform/self.ts";
import type { Shell } from "../../platform/shell.ts";
import type { Role } from "./main.ts";

export function helperCommand(role: Role, ...args: string[]): { command: string; args: string[] } {
  return selfCommand(["--self-test-helper", role, ...args]);
}

/** The same as a line for a shell. */
export function helperLine({ dialect }: Shell, role: Role, ...rest: string[]): string {
  const { command, args } = helperCommand(role, ...rest);
  const line = (quote: (word: string) => string) => [command, ...args].map(quote).join(" ");
  if (dialect === "cmd") return line((word) => `"${word}"`);
  if (dialect === "posix") return line((word) => `'${word.replaceAll("'", "'\\''")}'`);
  return `& ${line((word) => `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`)}`;
}
