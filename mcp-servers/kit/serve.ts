import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  INVALID_PARAMS,
  ProtocolError,
  Server,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { MAX_MESSAGE_BYTES, MAX_TIMER_MS } from "../../src/mcp/limits.ts";
import type { Params } from "../../src/mcp/types.ts";
import { VERSION } from "../../src/platform/version.ts";
import type { Channel, Host } from "./call.ts";
import { askDirectly, resumeRounds, startRounds } from "./questions.ts";
import { callTool, hearNotification, listTools, untilHostLeaves } from "./serving.ts";
import type { ServerDefinition } from "./tool.ts";

/** Serves one built-in server to any host, on stdio and in either protocol era, until the host goes away. */
export async function serve(definition: ServerDefinition, host: Host): Promise<void> {
  serveStdio(({ era }) => createServer(definition, host, era), {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
    onerror: (error) => console.error(error.message),
  });
  await untilHostLeaves(definition);
}

function createServer(definition: ServerDefinition, host: Host, era: "legacy" | "modern"): Server {
  const server = new Server(
    { name: `deskhand-${host.server}`, version: VERSION },
    { capabilities: { tools: {} }, instructions: definition.instructions },
  );
  server.fallbackNotificationHandler = ({ method, params }) => hearNotification(definition, method, params);
  server.setRequestHandler("tools/list", () => listTools(definition));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const tool = definition.tools.find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(INVALID_PARAMS, `Unknown tool: ${params.name}`);
    const state = mcpReq.requestState<string>();
    if (state) return resumeRounds(state, mcpReq.inputResponses?.answer, mcpReq.signal);

    const sent = (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
    const call = {
      args: params.arguments ?? {},
      meta: mcpReq._meta,
      interrupt: new AbortController(),
      canAsk: (sent ?? server.getClientCapabilities())?.elicitation !== undefined,
      notify: (method: string, params?: Params) => void server.notification({ method, params }).catch(() => {}),
      report: (params: Params) => void mcpReq.notify({ method: "notifications/progress", params }).catch(() => {}),
    };
    const handler = (ask: Channel["ask"], signal: AbortSignal) => callTool(tool, { ...call, ask, signal }, host);
    if (era === "modern") return startRounds(mcpReq.signal, handler);
    const ask = askDirectly(
      (params, signal) => mcpReq.send({ method: "elicitation/create", params }, { signal, timeout: MAX_TIMER_MS }),
      [mcpReq.signal, call.interrupt.signal],
    );
    return handler(ask, mcpReq.signal);
  });
  return server;
}
