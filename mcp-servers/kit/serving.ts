// What a server does with its host's calls and notifications, whichever code speaks the protocol.
import { setTimeout as sleep } from "node:timers/promises";
import type { CallToolResult, ListToolsResult } from "@modelcontextprotocol/server";
import {
  type CallScope,
  DETAILS_KEY,
  INTERRUPT_NOTIFICATION,
  LATER_TOOLS_KEY,
  ORIGINS_KEY,
  SCOPE_KEY,
  TURN_ENDED_NOTIFICATION,
} from "../../src/mcp/extension.ts";
import type { Params } from "../../src/mcp/types.ts";
import { isOutcome, originOf, originsOf } from "../../src/messages/origins.ts";
import { type Channel, type Host, runTool } from "./call.ts";
import { listingOf } from "./listing.ts";
import type { ServerDefinition, Tool, ToolOutput } from "./tool.ts";

const CLOSING_MS = 2000;

const running = new Set<{ id?: string; interrupt: AbortController; ended: Promise<ToolOutput> }>();

export interface Call extends Omit<Channel, "progress"> {
  args: Params;
  meta: Params | undefined;
  /** Ends the call, which unlike a cancelled one still gives its result. */
  interrupt: AbortController;
  /** Sends a progress notification that belongs to this call. */
  report(params: Params): void;
}

export async function callTool(tool: Tool, call: Call, host: Host): Promise<CallToolResult> {
  const { args, meta, interrupt, ask, canAsk, notify } = call;
  const scope = meta?.[SCOPE_KEY] as CallScope | undefined;
  const signal = AbortSignal.any([call.signal, interrupt.signal]);
  const channel = { ask, canAsk, signal, notify, progress: progressOf(call) };
  const entry = { id: scope?.call, interrupt, ended: runTool(tool, args, scope, channel, host) };
  running.add(entry);
  return resultOf(await entry.ended.finally(() => running.delete(entry)), scope !== undefined);
}

export async function hearNotification(definition: ServerDefinition, method: string, params?: Params): Promise<void> {
  if (method === TURN_ENDED_NOTIFICATION) await definition.turnEnded?.();
  else if (method !== INTERRUPT_NOTIFICATION) definition.notified?.(method);
  else for (const { id, interrupt } of running) if (id === params?.call) interrupt.abort();
}

export function listTools(definition: ServerDefinition): ListToolsResult {
  const tools = listingOf(definition).tools.map(({ name, description, group, inputSchema }) => ({
    name,
    description,
    inputSchema: { ...inputSchema, type: "object" as const },
    annotations: { readOnlyHint: group === "read" },
  }));
  return { tools };
}

/** Waits until the host goes away, and then lets the server close. */
export async function untilHostLeaves(definition: ServerDefinition): Promise<void> {
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve).once("pause", resolve);
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.once(signal, resolve);
  });
  // A command that is cut short still has its changes to record.
  for (const { interrupt } of running) interrupt.abort();
  await Promise.race([
    Promise.all([definition.close?.(), ...[...running].map(({ ended }) => ended)]),
    sleep(CLOSING_MS),
  ]);
}

function progressOf({ meta, report }: Call): Channel["progress"] {
  const progressToken = meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const origins = originOf(message) && { _meta: { [ORIGINS_KEY]: originsOf(message) } };
    report({ progressToken, progress: ++progress, message, ...origins });
  };
}

function resultOf(
  { text, images = [], isError, details, needsLaterTools }: ToolOutput,
  isForAgent: boolean,
): CallToolResult {
  // The rest of a result is what the model reads, and a person is shown it as it is.
  const outcomes = isForAgent ? text.split("\n").filter(isOutcome) : [];
  const origins = originsOf(isError ? text : undefined, details?.uncovered, ...outcomes);
  const _meta = {
    ...(details && { [DETAILS_KEY]: details }),
    ...(origins.length > 0 && { [ORIGINS_KEY]: origins }),
    ...(needsLaterTools && isForAgent && { [LATER_TOOLS_KEY]: true }),
  };
  return {
    content: [{ type: "text", text }, ...images.map((image) => ({ type: "image" as const, ...image }))],
    ...(isError && { isError }),
    ...(Object.keys(_meta).length > 0 && { _meta }),
  };
}
