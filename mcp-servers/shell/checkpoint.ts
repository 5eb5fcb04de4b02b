import type { CallContext, ToolOutput } from "../kit/tool.ts";
import type { CommandPlan } from "./command.ts";

/** Records what changes in the project during `work`, for undo. What the user's own command changes is the user's. */
export async function withCheckpoint(
  plan: CommandPlan,
  context: CallContext,
  work: () => Promise<ToolOutput>,
): Promise<ToolOutput> {
  if (plan.onlyLooks || context.byUser) return work();
  const { watching } = await import("../../src/checkpoints/watch.ts");
  let uncovered: string | undefined;
  const tell = (note: string): void => {
    uncovered = note;
  };
  const output = await watching(context, work, tell, context.signal);
  return uncovered ? { ...output, details: { ...output.details, uncovered } } : output;
}
