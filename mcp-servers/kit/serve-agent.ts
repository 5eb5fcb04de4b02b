// Serves Deskhand's own agent. It is the same MCP as `serve.ts` speaks, but only the era and the methods that the agent
// uses, over the client's JSON-RPC code. Loading the SDK would be a third of a server's start, which a first call waits for.
import { Connection, INVALID_PARAMS, METHOD_NOT_FOUND, RpcError } from "../../src/mcp/connection.ts";
import { lineSplitter, parseMessages } from "../../src/mcp/framing.ts";
import { MAX_MESSAGE_BYTES } from "../../src/mcp/limits.ts";
import type { OpenTransport, Params } from "../../src/mcp/types.ts";
import { VERSION } from "../../src/platform/version.ts";
import type { Channel, Host } from "./call.ts";
import { askDirectly } from "./questions.ts";
import { callTool, hearNotification, listTools, untilHostLeaves } from "./serving.ts";
import type { ServerDefinition } from "./tool.ts";

const ownStreams: OpenTransport = async (events) => {
  process.stdin.on(
    "data",
    lineSplitter(MAX_MESSAGE_BYTES, (line) => parseMessages(line).forEach(events.message)),
  );
  return { send: async (message) => void process.stdout.write(`${JSON.stringify(message)}\n`), close: async () => {} };
};

export async function serve(definition: ServerDefinition, host: Host): Promise<void> {
  const connection = await Connection.open(ownStreams, {
    async request(method, params, signal): Promise<Params> {
      if (method === "tools/call") return call(params, signal);
      if (method === "tools/list") return listTools(definition);
      if (method === "ping") return {};
      if (method !== "initialize") throw new RpcError({ code: METHOD_NOT_FOUND, message: `Unknown method: ${method}` });
      const serverInfo = { name: `deskhand-${host.server}`, version: VERSION };
      return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
    },
    notification: (method, params) => void hearNotification(definition, method, params).catch(console.error),
    closed() {},
  });

  function call({ name, arguments: args = {}, _meta }: Params, signal: AbortSignal): Promise<Params> {
    const tool = definition.tools.find((each) => each.name === name);
    if (!tool) throw new RpcError({ code: INVALID_PARAMS, message: `Unknown tool: ${name}` });
    const interrupt = new AbortController();
    const ask = askDirectly(
      (params, signal) =>
        connection.request("elicitation/create", params, { signal, timeout: Number.POSITIVE_INFINITY }),
      [signal, interrupt.signal],
    );
    const notify: Channel["notify"] = (method, params) => void connection.notify(method, params);
    const report = (params: Params): void => notify("notifications/progress", params);
    return callTool(
      tool,
      { args: args as Params, meta: _meta as Params, signal, interrupt, ask, canAsk: true, notify, report },
      host,
    );
  }

  await untilHostLeaves(definition);
}
