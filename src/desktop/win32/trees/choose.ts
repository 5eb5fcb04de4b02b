// Which of Windows' two readers a window is read by.
import { SLOW_FACTOR } from "../../tree-time.ts";
import type { Tree, TreeBudget, TreeReader } from "../../types.ts";

/** What one reader made of a window. It may have no nodes. */
export interface Attempt extends Tree {
  /** It was stopped by the clock, and not by the limit of nodes. */
  isLate: boolean;
  /** The program itself stopped answering, so another reader would only wait as long again. */
  isHung: boolean;
}

/**
 * UI Automation is asked first. MSAA is asked where that finds nothing, and briefly where it is too slow, as it can be
 * with an old program's long list. `preferred` turns the order round.
 */
export async function bestTree(
  attempt: (reader: TreeReader, ms: number) => Promise<Attempt>,
  { ms, reader: only }: TreeBudget,
  preferred: TreeReader = "uia",
): Promise<Attempt> {
  const reader = only ?? preferred;
  const first = await attempt(reader, SLOW_FACTOR * ms);
  const isEmpty = first.nodes.length === 0;
  if (only || first.isHung || !(isEmpty || first.isLate)) return first;
  const second = await attempt(reader === "uia" ? "msaa" : "uia", isEmpty ? SLOW_FACTOR * ms : ms);
  return isEmpty || (!second.isPartial && second.nodes.length >= first.nodes.length) ? second : first;
}
