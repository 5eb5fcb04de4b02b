import type { TreeNode, TreeReader } from "../../types.ts";

/** What the reading process is asked, as one line. */
export interface Request {
  window: number;
  reader: TreeReader;
  ms: number;
  nodes: number;
}

/** What it answers, in many lines. One with neither key only says that the program is still answering. */
export interface Reply {
  node?: TreeNode;
  end?: "whole" | "partial";
}

const SIGN_OF_LIFE_MS = 50;

/** One walk through a window. Each node is sent on at once, so that it is not lost if a later call never returns. */
export class Reading {
  /** Something that shows may have been left out. */
  isPartial = false;
  readonly #send: (reply: Reply) => void;
  readonly #deadline: number;
  readonly #limit: number;
  readonly #known = new Set<string>();
  #lastSign = performance.now();

  constructor({ ms, nodes }: Pick<Request, "ms" | "nodes">, send: (reply: Reply) => void) {
    this.#send = send;
    this.#deadline = performance.now() + ms;
    this.#limit = nodes;
  }

  /** Ask before each element. False once the time or the nodes are used up, which makes the reading partial. */
  mayGoOn(): boolean {
    const now = performance.now();
    if (now - this.#lastSign > SIGN_OF_LIFE_MS) {
      this.#lastSign = now;
      this.#send({});
    }
    const isOver = now > this.#deadline || this.#known.size >= this.#limit;
    this.isPartial ||= isOver;
    return !isOver;
  }

  add(node: TreeNode): void {
    // A toolkit may offer a control both in its parent's tree and by the control's own window.
    const key = JSON.stringify([node.role, node.name, node.box]);
    if (this.#known.has(key)) return;
    this.#known.add(key);
    this.#send({ node });
  }
}
