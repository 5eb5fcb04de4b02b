// A window's tree on Windows. One reading process is kept between windows, and ended when it is stuck or idle.
import { user32 } from "../../../platform/win32/api.ts";
import type { Desktop, Tree, TreeBudget, TreeReader, Window } from "../../types.ts";
import { catchUp } from "../windows.ts";
import { type Attempt, bestTree } from "./choose.ts";
import { type ReadingProcess, startReadingProcess } from "./process.ts";
import { tidied } from "./tidy.ts";

const IsHungAppWindow = user32("BOOL IsHungAppWindow(HWND)");

const IDLE_MS = 60_000;

export function openTrees(): Pick<Desktop, "tree" | "close"> {
  let running: ReadingProcess | undefined;
  let idle: NodeJS.Timeout | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  /** The windows for which UI Automation was too slow, and MSAA was not. */
  const quickerByMsaa = new Set<number>();

  function close(): void {
    clearTimeout(idle);
    running?.kill();
    running = undefined;
  }

  async function attempt(window: Window, budget: TreeBudget, reader: TreeReader, ms: number): Promise<Attempt> {
    clearTimeout(idle);
    running ??= await startReadingProcess().catch(() => undefined);
    if (!running) return { nodes: [], reader, isPartial: true, isLate: false, isHung: true };
    const deadline = performance.now() + ms;
    let isHung = false;
    // One call for a control's children can take long, while the program answers each of its parts.
    const goesOn = async () => {
      isHung = !(await catchUp(window, { ms: budget.ms / 4, frames: 0 }));
      return !isHung && performance.now() < deadline;
    };
    const request = { window: window.id, reader, ms, nodes: budget.nodes };
    const { nodes, end } = await running.ask(request, { ms: budget.ms, goesOn });
    if (end) idle = setTimeout(close, IDLE_MS).unref();
    else close();
    const isPartial = end !== "whole";
    return { nodes: tidied(nodes), reader, isPartial, isLate: isPartial && nodes.length < budget.nodes, isHung };
  }

  async function read(window: Window, budget: TreeBudget): Promise<Tree | undefined> {
    let wasUiaLate = false;
    const attemptBy = async (reader: TreeReader, ms: number) => {
      const made = await attempt(window, budget, reader, ms);
      wasUiaLate ||= reader === "uia" && made.isLate;
      return made;
    };
    const { nodes, isPartial, reader } = await bestTree(
      attemptBy,
      budget,
      quickerByMsaa.has(window.id) ? "msaa" : "uia",
    );
    if (nodes.length === 0) return undefined;
    if (wasUiaLate && reader === "msaa") quickerByMsaa.add(window.id);
    return { nodes, isPartial, reader };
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
