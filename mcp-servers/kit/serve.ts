import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  INVALID_PARAMS,
  type ListToolsResult,
  ProtocolError,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import {
  type CallScope,
  DETAILS_KEY,
  INTERRUPT_NOTIFICATION,
  ORIGINS_KEY,
  SCOPE_KEY,
  TURN_ENDED_NOTIFICATION,
} from "../../src/mcp/extension.ts";
import { MAX_MESSAGE_BYTES, MAX_TIMER_MS } from "../../src/mcp/limits.ts";
import { isOutcome, originOf, originsOf } from "../../src/messages/origins.ts";
import { VERSION } from "../../src/platform/version.ts";
import { type Channel, type Host, runTool } from "./call.ts";
import { listingOf } from "./listing.ts";
import { answerFrom, elicitationFor, resumeRounds, startRounds } from "./questions.ts";
import type { ServerDefinition, ToolOutput } from "./tool.ts";

const running = new Set<{ id?: string; interrupt: AbortController; ended: Promise<ToolOutput> }>();

/** Serves one built-in server on stdio, in either protocol era, until the host goes away. */
export async function serve(definition: ServerDefinition, host: Host): Promise<void> {
  serveStdio(({ era }) => createServer(definition, host, era), {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
    onerror: (error) => console.error(error.message),
  });
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve).once("pause", resolve);
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.once(signal, resolve);
  });
  // A command that is cut short still has its changes to record.
  for (const { interrupt } of running) interrupt.abort();
  await Promise.race([Promise.all([definition.close?.(), ...[...running].map(({ ended }) => ended)]), sleep(2000)]);
}

function createServer(definition: ServerDefinition, host: Host, era: "legacy" | "modern"): Server {
  const server = new Server(
    { name: `deskhand-${host.server}`, version: VERSION },
    { capabilities: { tools: {} }, instructions: definition.instructions },
  );
  server.fallbackNotificationHandler = async ({ method, params }) => {
    if (method === TURN_ENDED_NOTIFICATION) await definition.turnEnded?.();
    else if (method !== INTERRUPT_NOTIFICATION) definition.notified?.(method);
    else for (const { id, interrupt } of running) if (id === params?.call) interrupt.abort();
  };
  server.setRequestHandler("tools/list", () => listTools(definition));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const tool = definition.tools.find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(INVALID_PARAMS, `Unknown tool: ${params.name}`);
    const state = mcpReq.requestState<string>();
    if (state) return resumeRounds(state, mcpReq.inputResponses?.answer, mcpReq.signal);

    const sent = (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
    const canAsk = (sent ?? server.getClientCapabilities())?.elicitation !== undefined;
    const notify: Channel["notify"] = (method, params) => void server.notification({ method, params }).catch(() => {});
    const scope = mcpReq._meta?.[SCOPE_KEY] as CallScope | undefined;
    const interrupt = new AbortController();
    const handler = async (ask: Channel["ask"], cancelled: AbortSignal): Promise<CallToolResult> => {
      const signal = AbortSignal.any([cancelled, interrupt.signal]);
      const channel = { ask, canAsk, signal, notify, progress: progressOf(mcpReq) };
      const call = { id: scope?.call, interrupt, ended: runTool(tool, params.arguments ?? {}, scope, channel, host) };
      running.add(call);
      return resultOf(await call.ended.finally(() => running.delete(call)), scope !== undefined);
    };
    if (era === "modern") return startRounds(mcpReq.signal, handler);
    return handler(askDirectly(mcpReq, interrupt.signal), mcpReq.signal);
  });
  return server;
}

function listTools(definition: ServerDefinition): ListToolsResult {
  const tools = listingOf(definition).tools.map(({ name, description, group, inputSchema }) => ({
    name,
    description,
    inputSchema: { ...inputSchema, type: "object" as const },
    annotations: { readOnlyHint: group === "read" },
  }));
  return { tools };
}

function askDirectly({ send, signal }: ServerContext["mcpReq"], interrupted: AbortSignal): Channel["ask"] {
  return (question, withdrawn = signal) =>
    send(
      { method: "elicitation/create", params: elicitationFor(question) },
      { signal: AbortSignal.any([signal, withdrawn, interrupted]), timeout: MAX_TIMER_MS },
    ).then(answerFrom, () => ({ action: "cancel" }));
}

function progressOf({ _meta, notify }: ServerContext["mcpReq"]): Channel["progress"] {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const origins = originOf(message) && { _meta: { [ORIGINS_KEY]: originsOf(message) } };
    const params = { progressToken, progress: ++progress, message, ...origins };
    notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

function resultOf({ text, images = [], isError, details }: ToolOutput, isOurAgent: boolean): CallToolResult {
  // The rest of a result is what the model reads, and a person is shown it as it is.
  const outcomes = isOurAgent ? text.split("\n").filter(isOutcome) : [];
  const origins = originsOf(isError ? text : undefined, details?.uncovered, ...outcomes);
  const _meta = { ...(details && { [DETAILS_KEY]: details }), ...(origins.length > 0 && { [ORIGINS_KEY]: origins }) };
  return {
    content: [{ type: "text", text }, ...images.map((image) => ({ type: "image" as const, ...image }))],
    ...(isError && { isError }),
    ...(Object.keys(_meta).length > 0 && { _meta }),
  };
}
