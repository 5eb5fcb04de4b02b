// The small programs that the self-test runs: `deskhand --self-test-helper ROLE ARGS`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import { EXIT, UsageError } from "../../platform/errors.ts";
import { tryLock } from "../../platform/lock.ts";
import { helperCommand } from "./command.ts";

/** A process that nothing ended goes by itself after this long. */
const LINGER_MS = 120_000;
const POLL_MS = 50;

const ROLES = {
  window: async (): Promise<number> => (await import("../window/main.ts")).showWindow(),

  /** The bytes come as hexadecimal, so that no shell can recode them on the way in. */
  print(code = "0", output = "", errors = ""): number {
    for (const [at, hex] of [output, errors].entries()) if (hex) writeSync(at + 1, Buffer.from(hex, "hex"));
    return Number(code);
  },

  /** Gives back a line reversed, which the terminal's echo of it cannot pass for. */
  async ask(prompt = ""): Promise<number> {
    if (!isatty(0)) return EXIT.failed;
    process.stdout.write(prompt);
    const lines = createInterface(process.stdin);
    const [line] = (await once(lines, "line")) as [string];
    lines.close();
    console.log([...line].reverse().join(""));
    return EXIT.done;
  },

  /**
   * Each name is a process that starts the next, and then holds a lock of that name in `folder` for as long as it lives.
   * One named "-" exits instead, which makes an orphan of the next.
   */
  async linger(folder = "", name = "", ...later: string[]): Promise<number> {
    const next = helperCommand("linger", folder, ...later);
    // On Windows, Node itself would end a child that is not detached.
    const options = { stdio: "ignore", detached: process.platform === "win32", windowsHide: true } as const;
    if (later.length > 0) spawn(next.command, next.args, options).unref();
    if (name === "-") return EXIT.done;
    tryLock(join(folder, name));
    writeFileSync(join(folder, `${name}.ready`), "");
    const deadline = performance.now() + LINGER_MS;
    while (performance.now() < deadline && existsSync(join(folder, `${name}.ready`))) await sleep(POLL_MS);
    return EXIT.done;
  },
};

export type Role = keyof typeof ROLES;

export async function main({ positionals: [role = "", ...args] }: { positionals: string[] }): Promise<number> {
  if (!Object.hasOwn(ROLES, role)) throw new UsageError("cli.no_such_command", { command: role });
  return ROLES[role as Role](...args);
}
