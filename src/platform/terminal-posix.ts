import { closeSync, constants, openSync, write } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ReadStream } from "node:tty";
import koffi from "koffi";
import { codeOf } from "./errors.ts";
import { spawnTree } from "./processes.ts";
import type { ShellEnding } from "./run-shell.ts";
import { type RunningTerminal, TERMINAL_SIZE, type TerminalOptions } from "./terminal.ts";

const libc = koffi.load("libc.so.6");
const unlockpt = libc.func("int unlockpt(int)");
const ptsname = libc.func("const char *ptsname(int)");
const ioctl = libc.func("int ioctl(int, unsigned long, void *)");
const TIOCSWINSZ = 0x5414;
const DRAIN_MS = 300;
/** The child leads a new session, so the first terminal that it opens becomes the one whose Ctrl+C it gets. */
const TAKE_TERMINAL = 'exec "$@" <>"$0" >&0 2>&0';

export async function start(
  command: string,
  args: readonly string[],
  { cwd, env, onOutput }: TerminalOptions,
): Promise<RunningTerminal> {
  const ours = openSync("/dev/ptmx", constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);
  unlockpt(ours);
  ioctl(ours, TIOCSWINSZ, Uint16Array.of(TERMINAL_SIZE.rows, TERMINAL_SIZE.cols, 0, 0));
  const name: string = ptsname(ours);
  // While nobody has the other end open, a read of ours fails.
  const theirs = openSync(name, constants.O_RDWR | constants.O_NOCTTY);
  const output = new ReadStream(ours).on("data", onOutput).on("error", () => {});
  const closed = new Promise((resolve) => output.once("close", resolve));
  const { child, kill } = await spawnTree("/bin/sh", ["-c", TAKE_TERMINAL, name, command, ...args], {
    cwd,
    env,
    stdio: "ignore",
  }).catch((error) => {
    closeSync(theirs);
    output.destroy();
    throw error;
  });
  const ended = new Promise<ShellEnding>((resolve) => {
    child.once("exit", async (code, signal) => {
      closeSync(theirs);
      await Promise.race([closed, sleep(DRAIN_MS)]);
      output.destroy();
      resolve({ code, signal });
    });
  });
  // A write to the stream would block this process for as long as the program does not read.
  const send = async (keys: Buffer): Promise<void> => {
    for (let at = 0; at < keys.length && !output.destroyed; ) {
      const { error, count } = await new Promise<{ error: unknown; count: number }>((resolve) =>
        write(ours, keys, at, (error, count) => resolve({ error, count })),
      );
      if (error && codeOf(error) !== "EAGAIN") return;
      if (error) await sleep(20);
      else at += count;
    }
  };
  let typing = Promise.resolve();
  return {
    ended,
    kill,
    type(keys) {
      typing = typing.then(() => send(Buffer.from(keys)));
    },
  };
}
