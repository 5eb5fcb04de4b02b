// Starts the window's process, and talks to it.

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { languageOn } from "../../messages/telling.ts";
import { EXIT, Failure } from "../../platform/errors.ts";
import { spawnTree } from "../../platform/processes.ts";
import { NotTried } from "../claim.ts";
import { helperCommand } from "../helper/command.ts";
import type { Order, WindowState } from "./types.ts";

export interface TestWindow {
  pid: number;
  /** With no order, it only tells its state. */
  ask(order?: Order): Promise<WindowState>;
  close(): void;
}

export async function startWindow(env: NodeJS.ProcessEnv): Promise<TestWindow> {
  const { command, args } = helperCommand("window");
  const { child, kill } = await spawnTree(command, args, {
    env: { ...env, DESKHAND_LANG: languageOn("screen") },
    stdio: "pipe",
  });
  const answers = createInterface(child.stdout as Readable)[Symbol.asyncIterator]();
  const errors = text(child.stderr as Readable).catch(() => "");
  const exit = new Promise((resolve) => child.once("exit", resolve));
  child.stdin?.on("error", () => {});
  return {
    pid: child.pid as number,
    async ask(order = {}) {
      child.stdin?.write(`${JSON.stringify(order)}\n`);
      const { done, value } = await answers.next();
      if (!done) return JSON.parse(value);
      if ((await exit) === EXIT.stopped) throw new NotTried("self_test.window_closed");
      throw new Failure("self_test.window_ended", { said: (await errors).trim() });
    },
    close: kill,
  };
}
