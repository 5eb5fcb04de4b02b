import type { ToolCall, ToolMessage } from "../model/types.ts";

export interface CallRunner {
  /** Whether the call changes nothing. */
  onlyReads(call: ToolCall): boolean;
  /** Whether it may run beside reads, and beside others like it. */
  runsBeside?(call: ToolCall): boolean;
  /** Never rejects: a failure is a result. */
  run(call: ToolCall, signal: AbortSignal): Promise<ToolMessage>;
}

/** Starts each call as soon as the earlier ones that it conflicts with have ended. The results keep the calls' order. */
export function startCalls(
  calls: readonly ToolCall[],
  runner: CallRunner,
  signal: AbortSignal,
): Promise<ToolMessage>[] {
  const started: { call: ToolCall; result: Promise<ToolMessage> }[] = [];
  const isIndependent = (call: ToolCall): boolean => runner.onlyReads(call) || runner.runsBeside?.(call) === true;
  for (const call of calls) {
    // Two paths can be one file, and a command can touch any, so only reads are known not to conflict.
    const earlier = started.filter((other) => !(isIndependent(call) && isIndependent(other.call)));
    started.push({
      call,
      result: Promise.all(earlier.map(({ result }) => result)).then(() => runner.run(call, signal)),
    });
  }
  return started.map(({ result }) => result);
}
