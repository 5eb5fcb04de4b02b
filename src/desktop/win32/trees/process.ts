// A call into a hung program cannot be cancelled, and a thread that is stuck in one keeps Node from exiting.
// So trees are read by a process, which can be ended.
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { spawnTree } from "../../../platform/processes.ts";
import { selfCommand } from "../../../platform/self.ts";
import type { TreeNode } from "../../types.ts";
import type { Reply, Request } from "./reading.ts";

const START_MS = 15_000;

export interface Answer {
  nodes: TreeNode[];
  /** Missing if the process fell silent or ended. */
  end?: Reply["end"];
}

/** After a silence of `ms`, `goesOn` is asked whether to wait as long again. */
export interface Patience {
  ms: number;
  goesOn(): Promise<boolean>;
}

export interface ReadingProcess {
  /** After an answer with no end, the process is of no more use. */
  ask(request: Request, patience: Patience): Promise<Answer>;
  kill(): void;
}

export async function startReadingProcess(): Promise<ReadingProcess | undefined> {
  const { command, args } = selfCommand(["--read-trees"]);
  const { child, kill } = await spawnTree(command, args, { stdio: ["pipe", "pipe", "ignore"] });
  const input = child.stdin as Socket;
  const output = child.stdout as Socket;
  const lines = createInterface(output)[Symbol.asyncIterator]();
  for (const part of [child, input.on("error", () => {}), output]) part.unref();

  async function nextReply({ ms, goesOn }: Patience): Promise<Reply | undefined> {
    const reply = lines
      .next()
      .then(({ value }): Reply | undefined => value && JSON.parse(value))
      .catch(() => undefined);
    do {
      const first = await orSilence(reply, ms);
      if (first !== "silence") return first;
    } while (await goesOn());
    return undefined;
  }

  async function collect(patience: Patience): Promise<Answer> {
    const nodes: TreeNode[] = [];
    for (;;) {
      const reply = await nextReply(patience);
      if (!reply || reply.end) return { nodes, end: reply?.end };
      if (reply.node) nodes.push(reply.node);
    }
  }

  if (!(await collect({ ms: START_MS, goesOn: async () => false })).end) {
    kill();
    return undefined;
  }
  return {
    ask(request, patience) {
      input.write(`${JSON.stringify(request)}\n`);
      return collect(patience);
    },
    kill,
  };
}

function orSilence<T>(reply: Promise<T>, ms: number): Promise<T | "silence"> {
  return new Promise((resolve) => {
    // After OCR has kept this thread busy, a line that came in time is read just after the timer.
    const timer = setTimeout(() => setImmediate(resolve, "silence"), ms);
    reply.then(resolve).finally(() => clearTimeout(timer));
  });
}
