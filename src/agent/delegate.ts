// A sub-agent: a turn of its own in a fresh conversation, under the rules and limits of the turn that asked for it.
import { setMaxListeners } from "node:events";
import { sentence } from "../messages/index.ts";
import type { ToolCall } from "../model/types.ts";
import { Failure } from "../platform/errors.ts";
import type { AgentEvent } from "./events.ts";
import { Conversation } from "./history/conversation.ts";
import { enforceLimits } from "./loop.ts";
import { SessionPreamble } from "./preamble.ts";
import { Stepper } from "./stepper.ts";
import { Stop } from "./stop.ts";
import type { ToolboxHost } from "./tools/toolbox.ts";
import { runTurn, type TurnHost } from "./turn.ts";

const MOST_AT_ONCE = 4;
const BRIEF = "Another agent has handed you this task. It sees only your final answer, so put all that it needs there.";

export interface Parent {
  tools: ToolboxHost;
  turn: TurnHost;
  /** Gives a sub-agent its tools and hooks, as the parent has them. */
  equip(host: ToolboxHost, agentId: string): Promise<Pick<TurnHost, "tools" | "hooks">>;
}

const working = new Set<Promise<unknown>>();

export async function delegate(
  call: ToolCall,
  parent: Parent,
  signal: AbortSignal,
): Promise<{ text: string; isError: boolean }> {
  const { task } = call.arguments;
  if (typeof task !== "string" || !task.trim()) throw new Failure("agent.no_task_to_delegate");
  while (working.size >= MOST_AT_ONCE) await Promise.race(working);
  const result = runDelegate(task, call.id, parent, signal);
  const ended: Promise<unknown> = result.catch(() => {}).then(() => working.delete(ended));
  working.add(ended);
  return result;
}

async function runDelegate(task: string, parentCall: string, parent: Parent, signal: AbortSignal) {
  const { setup, spent, isPlanning } = parent.turn;
  signal.throwIfAborted();
  enforceLimits({ limits: setup.config.limits, spent: () => spent });
  const { model, context } = await parent.turn.prepare();
  const conversation = new Conversation(setup, undefined, "delegates");
  const emit = (event: AgentEvent): void => {
    // The context that a front end shows is the parent's.
    if (event.type === "step") parent.turn.emit({ ...event, context, parent: parentCall });
    if (event.type === "tool_start" || event.type === "tool_end") parent.turn.emit({ ...event, parent: parentCall });
    if (event.type === "tool_progress" || event.type === "warning") parent.turn.emit(event);
    if (event.type === "retry") parent.turn.emit({ type: "tool_progress", id: parentCall, message: event.reason });
  };
  const catalogue = parent.tools.catalogue.forDelegate(conversation.loaded);
  const host: ToolboxHost = {
    ...parent.tools,
    catalogue,
    conversation,
    emit,
    delegate: undefined,
    idOf: ({ id }) => `${parentCall}/${id}`,
    scope: () => ({ ...parent.tools.scope(), delegate: conversation.id }),
    model: () => ({ window: stepper.window, small: false, tools: stepper.tools }),
  };
  const preamble = new SessionPreamble(host, () => {}, BRIEF);
  await preamble.findSkills();
  const stepper: Stepper = new Stepper(model, conversation, preamble.for(model), emit);
  const abort = new AbortController();
  setMaxListeners(0, abort.signal);
  const stop = (): void => abort.abort(signal.reason);
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  const turn: TurnHost = {
    ...parent.turn,
    ...(await parent.equip(host, conversation.id)),
    conversation,
    emit,
    check: undefined,
    takeQueued: () => [],
    // The user's message is for the parent, which can read it only once this turn has ended.
    hasQueued() {
      if (parent.turn.hasQueued()) abort.abort(new Stop("stopped", "agent.call_held"));
      return false;
    },
    async prepare() {
      conversation.tellPlanning(isPlanning());
      return stepper;
    },
  };
  try {
    const { status, text } = await runTurn({ text: task }, turn, abort);
    return {
      text: status === "done" ? text : sentence("agent.delegate_unfinished", { reason: text }),
      isError: status !== "done",
    };
  } finally {
    signal.removeEventListener("abort", stop);
    conversation.close();
    // A command that it left running in the background is the parent's to watch and stop.
    if (conversation.loaded.has("shell") && !parent.turn.conversation.loaded.has("shell"))
      parent.turn.conversation.record({ type: "loaded", server: "shell" });
    parent.turn.conversation.record({ type: "usage", usage: conversation.usage });
  }
}
