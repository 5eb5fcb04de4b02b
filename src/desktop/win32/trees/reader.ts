// A call into a hung program cannot be cancelled, and a thread that is stuck in one keeps Node from exiting.
// So trees are read by a process, which can be ended.
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { spawnTree } from "../../../platform/processes.ts";
import { selfCommand } from "../../../platform/self.ts";
import { user32 } from "../../../platform/win32/api.ts";
import { SLOW_FACTOR } from "../../tree-time.ts";
import type { Desktop, Tree, TreeBudget, TreeNode, TreeReader, Window } from "../../types.ts";
import { responds } from "../windows.ts";
import type { Reply, Request } from "./reading.ts";
import { tidied } from "./tidy.ts";

const IsHungAppWindow = user32("BOOL IsHungAppWindow(HWND)");

const READERS: TreeReader[] = ["uia", "msaa"];
const START_MS = 15_000;
const IDLE_MS = 60_000;

interface Answer {
  nodes: TreeNode[];
  /** Missing if the process fell silent or ended. */
  end?: Reply["end"];
}

interface ReadingProcess {
  /** Collects lines up to the last of an answer, or until none has come for `silenceMs`. */
  ask(request: Request | undefined, silenceMs: number): Promise<Answer>;
  kill(): void;
}

async function startProcess(): Promise<ReadingProcess | undefined> {
  const { command, args } = selfCommand(["--read-trees"]);
  const { child, kill } = await spawnTree(command, args, { stdio: ["pipe", "pipe", "ignore"] });
  const input = child.stdin as Socket;
  const output = child.stdout as Socket;
  const lines = createInterface(output)[Symbol.asyncIterator]();
  for (const part of [child, input.on("error", () => {}), output]) part.unref();

  function nextReply(ms: number): Promise<Reply | undefined> {
    return new Promise((resolve) => {
      // After OCR has kept this thread busy, a line that came in time is read just after the timer.
      const timer = setTimeout(() => setImmediate(resolve, undefined), ms);
      lines
        .next()
        .then(({ value }) => JSON.parse(value))
        .then(resolve, () => resolve(undefined))
        .finally(() => clearTimeout(timer));
    });
  }

  async function ask(request: Request | undefined, silenceMs: number): Promise<Answer> {
    if (request) input.write(`${JSON.stringify(request)}\n`);
    const nodes: TreeNode[] = [];
    for (;;) {
      const reply = await nextReply(silenceMs);
      if (!reply || reply.end) return { nodes, end: reply?.end };
      if (reply.node) nodes.push(reply.node);
    }
  }

  if ((await ask(undefined, START_MS)).end) return { ask, kill };
  kill();
  return undefined;
}

export function openTrees(): Pick<Desktop, "tree" | "close"> {
  let running: ReadingProcess | undefined;
  let idle: NodeJS.Timeout | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function close(): void {
    clearTimeout(idle);
    running?.kill();
    running = undefined;
  }

  async function read(window: Window, { ms, nodes: limit, reader: only }: TreeBudget): Promise<Tree | undefined> {
    for (const reader of only ? [only] : READERS) {
      clearTimeout(idle);
      running ??= await startProcess().catch(() => undefined);
      if (!running) return undefined;
      const answer = await running.ask({ window: window.id, reader, ms: SLOW_FACTOR * ms, nodes: limit }, ms);
      if (answer.end) idle = setTimeout(close, IDLE_MS).unref();
      else close();
      const nodes = tidied(answer.nodes);
      if (nodes.length > 0) return { nodes, isPartial: answer.end !== "whole", reader };
      // If it is the program that is stuck, the next reader would only wait as long again.
      if (!answer.end && !(await responds(window))) break;
    }
    return undefined;
  }

  return {
    async tree(window, budget) {
      if (window.elevated || window.minimized || IsHungAppWindow(window.id)) return undefined;
      const reading = queue.then(() => read(window, budget));
      queue = reading.catch(() => {});
      return reading;
    },
    close,
  };
}
