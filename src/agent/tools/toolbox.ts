import type { Setup } from "../../config/load.ts";
import { type PlainContent, plainContent } from "../../mcp/content.ts";
import {
  type CallScope,
  DETAILS_KEY,
  INTERRUPT_NOTIFICATION,
  LATER_TOOLS_KEY,
  SCOPE_KEY,
  type ToolDetails,
} from "../../mcp/extension.ts";
import { failureDetails } from "../../mcp/failure-details.ts";
import { sentence } from "../../messages/index.ts";
import type { ToolCall, ToolMessage, ToolSpec } from "../../model/types.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import { fitOutput, outputLimit } from "../../platform/output.ts";
import { untilAborted } from "../../platform/until-aborted.ts";
import { authorize, Refused } from "../../policy/authorize.ts";
import type { Policy } from "../../policy/decide.ts";
import type { Approvals } from "../approvals.ts";
import type { CallRunner } from "../calls.ts";
import type { AgentEvent } from "../events.ts";
import type { Conversation } from "../history/conversation.ts";
import { toolHint } from "../repair/names.ts";
import { BOARD, type Catalogue, DELEGATE, type Entry, LOAD_TOOLS } from "./catalogue.ts";
import { refuseIfNearlyDenied } from "./deny-rules.ts";
import type { Server } from "./server.ts";

export interface ToolboxHost {
  setup: Setup;
  catalogue: Catalogue;
  conversation: Conversation;
  approvals: Approvals;
  /** Rules that hold for every call without being the user's, such as reading a skill's files. */
  granted(): string[];
  /** It is missing until the model is ready. */
  model(): { window: number; small: boolean; tools(): ToolSpec[] } | undefined;
  emit(event: AgentEvent): void;
  /** The turn that the calls belong to. */
  scope(): Pick<CallScope, "session" | "turn" | "prompt" | "delegate" | "byUser">;
  /** What events call it. The ids of two agents' calls can be the same. */
  idOf(call: ToolCall): string;
  /** Records for undo what changes in the project during `work`. */
  watch<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T>;
  warnUncovered(note: string): void;
  inEditor?: boolean;
  delegate?(call: ToolCall, signal: AbortSignal): Promise<Output>;
}

/** How long an interrupted command has to give its output so far, and to record its changes. */
const LAST_WORDS_MS = 5000;

type Output = PlainContent & { isError?: boolean; details?: ToolDetails };

/** Runs the model's calls. `forUser` runs one that the user typed, which needs no approval in any mode. */
export function toolbox(host: ToolboxHost, forUser = false): CallRunner {
  return {
    onlyReads: ({ name }) => {
      const entry = host.catalogue.find(name);
      // A page or a screen is one shared thing, which even looking at can change.
      return entry?.group === "read" && !["browser", "gui"].includes(entry.server.name);
    },
    runsBeside: ({ name }) => name === DELEGATE.name,
    async run(given, signal): Promise<ToolMessage> {
      const call = { ...given, id: host.idOf(given) };
      const { id, name } = call;
      if (signal.aborted)
        return { role: "tool", id: given.id, name, text: sentence("agent.turn_stopped_first"), isError: true };
      const kind = host.catalogue.find(name)?.kind ?? "other";
      host.approvals.latestCall = id;
      host.emit({ type: "tool_start", id, name, kind, arguments: call.arguments });
      const policy = forUser
        ? { ...host.approvals.policy([name]), mode: "ask" as const }
        : host.approvals.policy(host.granted());
      const {
        images,
        details,
        isError = false,
        ...output
      } = await dispatch(call, policy, host, signal).catch((error) => failed(error, signal));
      const ignored = call.ignored ? `\n[The tool has no ${call.ignored.join(" or ")}, so that was left out.]` : "";
      const text = fitOutput(output.text, outputLimit(host.model()?.window), host.setup.home) + ignored;
      host.emit({ type: "tool_end", id, name, kind, text, isError, details });
      if (details?.uncovered) host.warnUncovered(details.uncovered);
      return { role: "tool", id: given.id, name, text, images, isError };
    },
  };
}

function failed(error: unknown, signal: AbortSignal): Output {
  const text = signal.aborted ? sentence("tool.interrupted") : messageOf(error);
  return { text, isError: true, details: failureDetails(error) };
}

async function dispatch(call: ToolCall, policy: Policy, host: ToolboxHost, signal: AbortSignal): Promise<Output> {
  const { catalogue } = host;
  if (call.fault) throw new Failure("agent.call_not_run", { reason: call.fault });
  if (call.name === LOAD_TOOLS) return { text: await loadTools(String(call.arguments.server), host, signal) };
  if (call.name === DELEGATE.name) {
    if (!host.delegate || !host.model()?.tools().includes(DELEGATE)) throw new Refused("agent.delegate_denied");
    return host.delegate(call, signal);
  }
  const server = catalogue.serverOf(call.name);
  const instructions = server && (await load(server, host, signal, call.name));
  const entry = catalogue.find(call.name);
  if (!entry) {
    const offered = (host.model()?.tools() ?? catalogue.specs()).map(({ name }) => name);
    throw new Failure("agent.no_tool", { name: call.name, hint: toolHint(call.name, offered) });
  }
  const output = await callServer(entry, call, policy, host, signal);
  return instructions ? { ...output, text: `${output.text}\n\n[About ${entry.server.name}: ${instructions}]` } : output;
}

async function loadTools(name: string, host: ToolboxHost, signal: AbortSignal): Promise<string> {
  const { catalogue } = host;
  const server = catalogue.server(name);
  if (!server)
    throw new Failure("agent.no_server_to_load", { name, known: catalogue.servers.map((known) => known.name) });
  await load(server, host, signal);
  void server.client().catch(() => {}); // A call is likely to follow.
  return [catalogue.describeLoad(server), server.offer?.instructions].join("\n").trim();
}

/** Offers the server's tools, unless the one that is `called` is offered already. Returns instructions that the model lacks. */
async function load(
  server: Server,
  host: ToolboxHost,
  signal: AbortSignal,
  called?: string,
): Promise<string | undefined> {
  const { catalogue, conversation, model } = host;
  if (!server.builtIn && !catalogue.isUsable(server)) throw new Refused("agent.server_denied", { name: server.name });
  if (!server.builtIn) await request(server, () => untilAborted(server.client(), signal), host, signal);
  await untilAborted(server.refresh(), signal).catch(() => {}); // The old list is better than none.
  // Other models have the board from the start. A small one loads it, like any other server.
  const isNew = server.name === BOARD && model()?.small ? !conversation.loaded.has(BOARD) : !catalogue.isLoaded(server);
  const isOfferedLater = called === undefined || catalogue.find(called)?.offeredLater;
  if (isNew || (isOfferedLater && catalogue.hasMore(server)))
    conversation.record({ type: "loaded", server: server.name });
  return isNew ? server.offer?.instructions : undefined;
}

async function callServer(
  entry: Entry,
  call: ToolCall,
  policy: Policy,
  host: ToolboxHost,
  signal: AbortSignal,
): Promise<Output> {
  const { server, tool, group, spec } = entry;
  if (!server.builtIn) {
    refuseIfNearlyDenied(policy.permissions.deny, server.name, tool, server.offer?.tools.map(({ name }) => name) ?? []);
    const describe = () => ({
      title: sentence("agent.call_title", { name: call.name }),
      preview: JSON.stringify(call.arguments, null, 2),
      format: "text" as const,
    });
    await authorize({ server: server.name, tool, group, shownAs: spec.name, describe }, policy, (approval) =>
      host.approvals.ask(server.name, { ...approval, call: call.id }, signal),
    );
  }
  const client = await untilAborted(server.client(), signal);
  using lastWords = server.name === "shell" ? interruptGently(server, call.id, signal) : undefined;
  const send = () =>
    client.callTool(tool, call.arguments, {
      signal: lastWords?.signal ?? signal,
      timeout: server.timeout,
      meta: server.builtIn ? { [SCOPE_KEY]: scopeOf(call, policy, host) } : undefined,
      onProgress: ({ message, progress, total }) =>
        host.emit({
          type: "tool_progress",
          id: call.id,
          message: message ?? sentence("agent.call_progress", { progress, total }),
        }),
    });
  // Our other servers record their own changes, or make none.
  const mayChangeFiles = !server.builtIn || (server.name === "gui" && group !== "read");
  const result = await request(server, () => (mayChangeFiles ? host.watch(send, signal) : send()), host, signal);
  await untilAborted(server.refresh(), signal).catch(() => {}); // The result counts even if the new list does not come.
  if (server.builtIn && result._meta?.[LATER_TOOLS_KEY] && host.catalogue.hasMore(server)) {
    host.conversation.record({ type: "loaded", server: server.name });
  }
  const details = server.builtIn ? (result._meta?.[DETAILS_KEY] as ToolDetails | undefined) : undefined;
  return { ...plainContent(result), isError: result.isError === true, details };
}

async function request<T>(server: Server, work: () => Promise<T>, host: ToolboxHost, signal: AbortSignal): Promise<T> {
  if (!server.isRemote || !host.approvals.attended) return work();
  return (await import("./sign-in.ts")).offeringSignIn(server.name, work, host, signal);
}

function scopeOf(call: ToolCall, { project, configFile, permissions, mode }: Policy, host: ToolboxHost): CallScope {
  const { mcpServers: _, ...config } = host.setup.config;
  const { window: contextWindow, small } = host.model() ?? {};
  const model = { ...config.model, contextWindow };
  return {
    ...host.scope(),
    call: call.id,
    small,
    project,
    configFile,
    mode,
    attended: host.approvals.attended,
    inEditor: host.inEditor,
    config: { ...config, permissions, model },
  };
}

/** When `signal` aborts, it asks the server to end the call. Its own signal aborts only if no result then comes. */
function interruptGently(server: Server, call: string, signal: AbortSignal): Disposable & { signal: AbortSignal } {
  const giveUp = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    server.tell(INTERRUPT_NOTIFICATION, { call });
    timer = setTimeout(() => giveUp.abort(signal.reason), LAST_WORDS_MS);
  };
  signal.throwIfAborted();
  signal.addEventListener("abort", interrupt);
  return {
    signal: giveUp.signal,
    [Symbol.dispose]() {
      signal.removeEventListener("abort", interrupt);
      clearTimeout(timer);
    },
  };
}
