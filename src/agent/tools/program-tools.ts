// The tools of a program that embeds the agent, as one more MCP server, which lives in this process.
import type { Listing } from "../../mcp/extension.ts";
import type { CallResult, OpenTransport, Params, RpcMessage } from "../../mcp/types.ts";
import { messageOf } from "../../platform/errors.ts";

export const PROGRAM_SERVER = "app";

export interface ProgramTools {
  tools: Listing["tools"];
  /** What it throws goes to the model as an error result. */
  call(name: string, args: Params, signal: AbortSignal): Promise<CallResult>;
}

export function programTransport(program: ProgramTools): OpenTransport {
  const resultOf = async ({ method, params = {} }: RpcMessage, signal: AbortSignal): Promise<object> => {
    if (method === "initialize") return { protocolVersion: params.protocolVersion, capabilities: {} };
    return program
      .call(String(params.name), params.arguments as Params, signal)
      .catch((error) => ({ content: [{ type: "text", text: messageOf(error) }], isError: true }));
  };
  return async (events) => ({
    async send(message, { signal = new AbortController().signal } = {}) {
      if (message.id === undefined) return;
      events.message({ jsonrpc: "2.0", id: message.id, result: { ...(await resultOf(message, signal)) } });
    },
    async close() {},
  });
}
