// The hooks around a prompt and its answer.
import type { ToolboxHost } from "../tools/toolbox.ts";
import type { TurnHooks } from "../turn.ts";
import type { Hooks } from "./hooks.ts";

/** `agentId` is that of a sub-agent. */
export function turnHooks(hooks: Hooks, { watch }: Pick<ToolboxHost, "watch">, agentId?: string): TurnHooks {
  const delegate = agentId && { agent_id: agentId, agent_type: "general-purpose" };
  let hasObjected = false;
  return {
    prompt: (prompt, signal) =>
      delegate
        ? hooks.run("SubagentStart", delegate, { signal })
        : hooks.run("UserPromptSubmit", { prompt }, { signal }),
    async answer(text, signal) {
      const input = { ...delegate, stop_hook_active: hasObjected, last_assistant_message: text };
      const { blocked } = await hooks.run(delegate ? "SubagentStop" : "Stop", input, {
        signal,
        around: (work) => watch(work, signal),
      });
      hasObjected ||= blocked !== undefined;
      return blocked;
    },
  };
}
