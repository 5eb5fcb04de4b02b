// A call into a hung program cannot be cancelled, and a thread that is stuck in one keeps Node from exiting.
// So trees are read by a process, which can be ended.
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { spawnTree } from "../../../platform/processes.ts";
import { selfCommand } from "../../../platform/self.ts";
import { user32 } from "../../../platform/win32/api.ts";
import type { Desktop, TreeNode } from "../../types.ts";

const IsHungAppWindow = user32("BOOL IsHungAppWindow(HWND)");

const START_MS = 15_000;
const IDLE_MS = 60_000;

interface Reader {
  /** The next line, or nothing if it does not come in time. */
  answer(request: string, ms: number): Promise<string | undefined>;
  kill(): void;
}

async function startReader(): Promise<Reader | undefined> {
  const { command, args } = selfCommand(["--read-trees"]);
  const { child, kill } = await spawnTree(command, args, { stdio: ["pipe", "pipe", "ignore"] });
  const input = child.stdin as Socket;
  const output = child.stdout as Socket;
  const lines = createInterface(output)[Symbol.asyncIterator]();
  for (const part of [child, input.on("error", () => {}), output]) part.unref();
  function answer(request: string, ms: number): Promise<string | undefined> {
    if (request) input.write(`${request}\n`);
    return new Promise((resolve) => {
      // After OCR has kept this thread busy, an answer that came in time is read just after the timer.
      const timer = setTimeout(() => setImmediate(resolve, undefined), ms);
      lines
        .next()
        .then(
          ({ value }) => resolve(value),
          () => resolve(undefined),
        )
        .finally(() => clearTimeout(timer));
    });
  }
  if (await answer("", START_MS)) return { answer, kill };
  kill();
  return undefined;
}

export function openTrees(): Pick<Desktop, "tree" | "close"> {
  let reader: Reader | undefined;
  let idle: NodeJS.Timeout | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function close(): void {
    clearTimeout(idle);
    reader?.kill();
    reader = undefined;
  }

  async function read(id: number, budget: { ms: number; nodes: number }): Promise<TreeNode[] | undefined> {
    clearTimeout(idle);
    reader ??= await startReader().catch(() => undefined);
    const line = await reader?.answer(JSON.stringify([id, budget.nodes]), budget.ms);
    if (line) idle = setTimeout(close, IDLE_MS).unref();
    else close();
    const nodes: TreeNode[] = JSON.parse(line ?? "[]");
    return nodes.length > 0 ? nodes : undefined;
  }

  return {
    async tree({ id, elevated, minimized }, budget) {
      if (elevated || minimized || IsHungAppWindow(id)) return undefined;
      const reading = queue.then(() => read(id, budget));
      queue = reading.catch(() => {});
      return reading;
    },
    close,
  };
}
