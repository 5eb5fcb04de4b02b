import { randomUUID } from "node:crypto";
import type * as z from "zod";
import { problemOf } from "../../src/config/problem.ts";
import type { CallScope } from "../../src/mcp/extension.ts";
import { failureDetails } from "../../src/mcp/failure-details.ts";
import { sentence } from "../../src/messages/index.ts";
import { explainError } from "../../src/platform/error-log.ts";
import { Failure } from "../../src/platform/errors.ts";
import { authorize, Refused, refuseIfDenied } from "../../src/policy/authorize.ts";
import { type Policy, readFilter } from "../../src/policy/decide.ts";
import type { Approval } from "../../src/policy/question.ts";
import type { CallContext, Tool, ToolOutput } from "./tool.ts";
import { refuseIfUnsaved } from "./unsaved.ts";

/** How one call reaches its host. */
export type Channel = Pick<CallContext, "signal" | "progress" | "ask" | "notify"> & { canAsk: boolean };

export interface Host {
  server: string;
  home: string;
  /** The config for a host that sends none. It is read for each call, so that an edit counts at once. */
  loadScope(): Promise<Pick<CallScope, "project" | "config" | "configFile">>;
}

const ownSession = randomUUID();

/** The one path of every built-in call: check the arguments, apply the rules, run, and turn a throw into a result. */
export async function runTool(
  tool: Tool,
  args: Record<string, unknown>,
  scope: CallScope | undefined,
  channel: Channel,
  host: Host,
): Promise<ToolOutput> {
  try {
    const input = parseArguments(tool, args);
    const context = await contextFor(tool, scope, channel, host);
    const title = sentence("tool.ask_call", { tool: `${host.server}__${tool.name}` });
    const whole = { describe: () => ({ title, preview: JSON.stringify(input, null, 2), format: "text" as const }) };
    const policy = tool.mayOnlyLook ? { ...context.policy, mode: "ask" as const } : context.policy;
    if (tool.authorizes) refuseIfDenied({ server: host.server, tool: tool.name, group: tool.group }, policy);
    else await context.authorize(whole);
    const returned = await tool.run(input, context);
    const output = typeof returned === "string" ? { text: returned } : returned;
    // A handler may fail before it knows what to ask for, but it may not succeed.
    if (!output.isError) context.assertAuthorized();
    return output;
  } catch (error) {
    if (channel.signal.aborted) return { text: sentence("tool.interrupted"), isError: true };
    return { text: explainError(error, host.home), isError: true, details: failureDetails(error) };
  }
}

const accept = async (): Promise<{ action: "accept" }> => ({ action: "accept" });

async function contextFor(tool: Tool, sent: CallScope | undefined, channel: Channel, host: Host): Promise<CallContext> {
  const { server, home } = host;
  const scope = sent ?? {
    ...(await host.loadScope()),
    session: ownSession,
    turn: 0,
    mode: "ask",
    attended: channel.canAsk,
  };
  const { project, mode, configFile, config } = scope;
  const policy: Policy = { permissions: config.permissions, mode, project, home, configFile };
  const ask: CallContext["ask"] = async (question, signal) => {
    if (!scope.attended) return { action: "cancel" };
    return channel.ask(question.kind === "approval" ? { ...question, call: scope.call } : question, signal);
  };
  let isAuthorized = false;
  return {
    ...scope,
    ...channel,
    home,
    tool: tool.name,
    host: sent ? "deskhand" : "other",
    policy,
    ask,
    mayRead: readFilter(policy, { server, tool: tool.name, group: "read" }),
    async authorize(request) {
      const access = { ...request, server, tool: tool.name, group: request.group ?? tool.group };
      const checkBuffers = async (): Promise<void> => {
        if (scope.inEditor && access.group === "write") await refuseIfUnsaved(access.subjects ?? [], project, ask);
      };
      // Before a question, to spare it, and after, since the user may have typed while it was open.
      const askUser = (approval: Approval) => checkBuffers().then(() => ask(approval));
      await authorize(access, policy, sent || request.alwaysAsk ? askUser : accept);
      await checkBuffers();
      channel.signal.throwIfAborted();
      // Leave to read a file on the way is no leave for what the tool is there to do.
      isAuthorized ||= access.group !== "read" || tool.group === "read";
    },
    markAuthorized() {
      isAuthorized = true;
    },
    assertAuthorized() {
      if (!isAuthorized) throw new Refused("tool.did_not_ask", { tool: `${server}__${tool.name}` });
    },
  };
}

function parseArguments({ input }: Tool, args: Record<string, unknown>): Record<string, unknown> {
  const names = Object.keys(input.shape);
  const unknown = Object.keys(args).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Failure("tool.unknown_argument", { name: unknown, names });
  const first = input.safeParse(args);
  if (first.success) return first.data;
  const second = input.safeParse(unquoted(args, first.error.issues));
  if (second.success) return second.data;
  const faults = second.error.issues.map((issue) => ({ key: issue.path.join("."), problem: problemOf(issue) }));
  throw new Failure("tool.bad_arguments", { faults, names });
}

/** Small models send null for "not given", and numbers, booleans and lists as strings. */
function unquoted(args: Record<string, unknown>, issues: z.core.$ZodIssue[]): Record<string, unknown> {
  const mended = { ...args };
  for (const name of issues.flatMap(({ path }) => (path.length === 1 ? [String(path[0])] : []))) {
    const value = args[name];
    if (value === null) delete mended[name];
    try {
      if (typeof value === "string") mended[name] = JSON.parse(value);
    } catch {
      // It stays a string, and the second parse names the fault.
    }
  }
  return mended;
}
