import { builtInServer } from "../../agent/built-in.ts";
import type { Setup } from "../../config/load.ts";
import { BUILT_IN_SERVERS, type BuiltInServer, isBuiltIn, serverName } from "../../config/servers.ts";
import { McpClient } from "../../mcp/client.ts";
import { connectServer } from "../../mcp/configured.ts";
import { plainContent } from "../../mcp/content.ts";
import { ORIGINS_KEY } from "../../mcp/extension.ts";
import { stdioTransport } from "../../mcp/stdio.ts";
import type { McpTool, OpenTransport, Params } from "../../mcp/types.ts";
import { learnOrigins } from "../../messages/index.ts";
import { onStdout, t, tell } from "../../messages/telling.ts";
import { EXIT, Failure, messageOf, UsageError } from "../../platform/errors.ts";
import { createFetch } from "../../platform/network.ts";
import { oneLine, printable } from "../../platform/text.ts";
import { decide } from "../../policy/decide.ts";
import type { Answer, Question } from "../../policy/question.ts";
import { defineCommand, type Input, Misuse } from "../command.ts";
import { confirm } from "../confirm.ts";
import { allowOption, configOption, jsonOption } from "../options.ts";
import { printNote } from "../print.ts";
import { type SetupFlags, setupFromFlags, warnIfUntrusted } from "../setup.ts";
import { serveFlags } from "./entry.ts";

const AT_ONCE = 4;
const CALL_SECONDS = 600;

const listFlags = { ...configOption, ...jsonOption };
const callFlags = { ...listFlags, ...allowOption };

export const listCommand = defineCommand({
  details: "mcp list: details",
  flags: listFlags,
  run: list,
});

export const callCommand = defineCommand({
  details: "mcp call: details",
  flags: callFlags,
  run: call,
});

/** Only a yes or no can be given here. */
async function ask(question: Question, signal: AbortSignal): Promise<Answer> {
  if (!process.stdin.isTTY || (question.kind === "form" && question.schema.required?.length))
    return { action: "cancel" };
  const text =
    question.kind === "form"
      ? question.message
      : `${tell(question.title)}\n${question.format === "text" ? tell(question.preview) : question.preview}`;
  return { action: (await confirm(`${printable(text)}\n${t("cli.go_on")}`, { signal })) ? "accept" : "decline" };
}

function knownServer(name: string, { config }: Setup): string {
  if (isBuiltIn(name)) return name;
  if (Object.hasOwn(config.mcpServers, serverName(name))) return serverName(name);
  const names = [...BUILT_IN_SERVERS, ...Object.keys(config.mcpServers)];
  throw new Failure("cli.no_such_server", { name, names });
}

function ownServer(name: BuiltInServer, setup: Setup, flags: SetupFlags): OpenTransport {
  const server = builtInServer(name, setup);
  return stdioTransport({ ...server, args: [...server.args, ...serveFlags(flags)] });
}

async function withClient<T>(
  name: string,
  setup: Setup,
  flags: SetupFlags,
  work: (client: McpClient) => Promise<T>,
): Promise<T> {
  const entry = setup.config.mcpServers[name];
  const options = {
    root: setup.project,
    ask,
    fetch: createFetch(setup.config.network),
    account: { name, home: setup.home },
  };
  const client = await (entry
    ? connectServer(entry, options)
    : McpClient.connect(ownServer(name as BuiltInServer, setup, flags), options));
  return work(client).finally(() => client.close());
}

async function examine(name: string, setup: Setup, flags: SetupFlags) {
  const offers = async (client: McpClient) => ({
    era: client.era,
    tools: await client.listTools(),
    resources: await client.listResources(),
    prompts: await client.listPrompts(),
  });
  const server = { name, builtIn: isBuiltIn(name) };
  return withClient(name, setup, flags, offers).then(
    (offered) => ({ ...server, status: "ok" as const, ...offered }),
    (error) => ({ ...server, status: "failed" as const, error: messageOf(error) }),
  );
}

function signature({ name, description = "", inputSchema }: McpTool): string {
  const required = [inputSchema?.required].flat();
  const names = Object.keys(inputSchema?.properties ?? {}).map((key) => (required.includes(key) ? key : `${key}?`));
  return `${name} {${names.join(", ")}}  ${oneLine(description, 160)}`;
}

function describe(server: Awaited<ReturnType<typeof examine>>, detailed: boolean): string {
  if (server.status === "failed") {
    return onStdout("cli.server_is_down", { name: server.name, reason: server.error }).replaceAll("\n", "\n  ");
  }
  const { name, builtIn, era, tools, resources, prompts } = server;
  const counts = { tools: tools.length, resources: resources.length, prompts: prompts.length };
  const lines = detailed
    ? [
        ...tools.map(signature),
        ...resources.map(({ uri }) => onStdout("cli.server_resource", { uri })),
        ...prompts.map((prompt) => onStdout("cli.server_prompt", { name: prompt.name })),
      ]
    : [oneLine(tools.map((tool) => tool.name).join(", "), 400)];
  const head = onStdout("cli.server_is_up", { name, ...counts, era: builtIn ? undefined : era });
  return [head, ...lines.filter(Boolean)].join("\n  ");
}

async function list({ values, positionals }: Input<typeof listFlags>): Promise<number> {
  const setup = await setupFromFlags(values);
  warnIfUntrusted(setup);
  const all = [...BUILT_IN_SERVERS, ...Object.keys(setup.config.mcpServers)];
  const names = positionals.length > 0 ? positionals.map((name) => knownServer(name, setup)) : all;
  // Each server waits for the one that is AT_ONCE places before it.
  const pending: ReturnType<typeof examine>[] = [];
  for (const name of names)
    pending.push(Promise.resolve(pending.at(-AT_ONCE)).then(() => examine(name, setup, values)));
  if (!values.json)
    for (const server of pending) console.log(printable(describe(await server, positionals.length > 0)));
  const servers = await Promise.all(pending);
  if (values.json) console.log(JSON.stringify(servers));
  return servers.every(({ status }) => status === "ok") ? EXIT.done : EXIT.failed;
}

/** NAME=VALUE spares the user the quoting of JSON, which Windows shells make hard. The schema says what is text. */
function argumentsOf(words: string[], { inputSchema }: McpTool): Params {
  const parse = (text: string, name?: string): unknown => {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new UsageError("cli.bad_json_argument", { name, reason: messageOf(error) });
    }
  };
  if (words.length === 1 && words[0]?.trimStart().startsWith("{")) return parse(words[0]) as Params;
  const pair = (word: string): [string, unknown] => {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (!name) throw new Misuse("cli.not_a_pair", { word });
    const type = (inputSchema?.properties as Record<string, Params> | undefined)?.[name]?.type;
    if (type !== "string" && /^(true|false|null|-?\d+(\.\d+)?|[[{].*)$/s.test(value)) return [name, parse(value, name)];
    return [name, type === "array" ? [value] : value];
  };
  return Object.fromEntries(words.map(pair));
}

async function call({ values, positionals }: Input<typeof callFlags>): Promise<number> {
  // The server and the tool may come as one word, as the model knows them: files__read.
  const [first = "", ...rest] = positionals;
  const joined = /^(.+?)__(.+)$/.exec(first);
  const [given, tool, ...words] = joined ? [...joined.slice(1), ...rest] : positionals;
  if (!given || !tool) throw new Misuse("cli.missing_argument", { command: "mcp call", name: "TOOL" });
  const setup = await setupFromFlags(values);
  warnIfUntrusted(setup);
  const server = knownServer(given, setup);
  const decision = decide({ server, tool, group: "execute" }, { ...setup, ...setup.config, mode: "ask" });
  // A built-in server applies the rules itself, and knows each tool's group.
  if (!isBuiltIn(server) && decision.verdict === "deny")
    throw new Failure("cli.call_denied", { reason: decision.reason });

  const result = await withClient(server, setup, values, async (client) => {
    const tools = await client.listTools();
    const found = tools.find(({ name }) => name === tool);
    if (!found) throw new Failure("cli.no_such_tool", { tool, tools: tools.map(({ name }) => name) });
    return client.callTool(tool, argumentsOf(words, found), {
      timeout: setup.config.mcpServers[server]?.timeout ?? CALL_SECONDS,
      onProgress: ({ message }) => message && printNote(message),
    });
  }).catch((error) =>
    Promise.reject(error instanceof UsageError ? error : new Failure("cli.server_failed", { server, reason: error })),
  );
  const { text, images = [] } = plainContent(result);
  const notes = images.map(({ mimeType }) => onStdout("cli.image_in_result", { type: mimeType }));
  // What a tool gives is shown as the model gets it, but why it failed is for the person.
  if (isBuiltIn(server)) learnOrigins(result._meta?.[ORIGINS_KEY]);
  const shown = [result.isError ? tell(text, "stdout") : text, ...notes].join("\n");
  console.log(values.json ? JSON.stringify(result) : printable(shown));
  return result.isError ? EXIT.failed : EXIT.done;
}
