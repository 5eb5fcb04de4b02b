// Puts together what one turn needs: its tools, and the user's hooks and the sub-agents around them.
import { literalPattern } from "../policy/rules.ts";
import type { Check } from "./api.ts";
import { NO_USAGE } from "./history/conversation.ts";
import type { Hooks } from "./hooks/hooks.ts";
import { type ToolboxHost, toolbox } from "./tools/toolbox.ts";
import type { TurnHost } from "./turn.ts";

type FromSession = Pick<TurnHost, "prepare" | "contextWindow" | "takeQueued" | "hasQueued">;

export async function turnHost(
  session: ToolboxHost,
  parts: FromSession,
  hooks?: Hooks,
  check?: Check,
): Promise<TurnHost> {
  const { setup, catalogue, conversation, approvals, emit, watch } = session;
  const equip = async (host: ToolboxHost, agentId?: string): Promise<Pick<TurnHost, "tools" | "hooks">> => {
    if (!hooks) return { tools: toolbox(host) };
    const [{ hookedTools }, { turnHooks }] = await Promise.all([
      import("./hooks/calls.ts"),
      import("./hooks/turns.ts"),
    ]);
    return { tools: hookedTools(host, hooks), hooks: turnHooks(hooks, host, agentId) };
  };
  const tools: ToolboxHost = {
    ...session,
    // The check is run anyway, so the model may run it too.
    granted: () => [...session.granted(), ...(check ? [`shell__run(${literalPattern(check.command)})`] : [])],
    delegate: async (call, signal) => (await import("./delegate.ts")).delegate(call, { tools, turn, equip }, signal),
  };
  const turn: TurnHost = {
    ...parts,
    ...(await equip(tools)),
    setup,
    conversation,
    check,
    emit,
    watch,
    spent: { steps: 0, tokens: 0, usage: NO_USAGE },
    isPlanning: () => approvals.mode === "plan",
    isOffered: (tool) => catalogue.specs().some(({ name }) => name === tool),
  };
  return turn;
}
