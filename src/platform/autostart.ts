import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { writeAtomic } from "./atomic.ts";
import { selfCommand } from "./self.ts";

/** One program that the system starts when this user logs on. Changing it needs no administrator rights. */
export interface LogOnEntry {
  /** Where it is kept, for the user. */
  place: string;
  exists(): boolean;
  write(commandLine: string[]): void;
  remove(): void;
}

/** Each home folder has an entry of its own, as it has a background process. */
export async function logOnEntry(home: string): Promise<LogOnEntry> {
  const name = `deskhand-${createHash("sha256").update(home).digest("hex").slice(0, 8)}`;
  return process.platform === "win32" ? (await import("./autostart-win32.ts")).runKeyEntry(name) : desktopEntry(name);
}

/** An entry cannot set a variable, so the home folder is an argument. */
export function logOnCommand(home: string): string[] {
  const { command, args } = selfCommand(["daemon", "start", "--home", home]);
  return [command, ...args];
}

function desktopEntry(name: string): LogOnEntry {
  const place = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "autostart", `${name}.desktop`);
  return {
    place,
    exists: () => existsSync(place),
    write(commandLine) {
      mkdirSync(dirname(place), { recursive: true });
      const exec = commandLine.map(quoted).join(" ");
      writeAtomic(place, `[Desktop Entry]\nType=Application\nName=Deskhand\nExec=${exec}\nTerminal=false\n`);
    },
    remove: () => rmSync(place, { force: true }),
  };
}

/** Exec is unescaped twice: as a value of the file, and then as a command line. */
function quoted(argument: string): string {
  const inLine = argument.replace(/["`$\\]/g, "\\$&").replaceAll("%", "%%");
  return `"${inLine.replaceAll("\\", "\\\\").replaceAll("\n", "\\n")}"`;
}
