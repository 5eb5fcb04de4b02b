import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { learnOrigins } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import { VERSION } from "../platform/version.ts";
import type { Answer, Approval, Form, Question } from "../policy/question.ts";
import { Connection, INVALID_PARAMS, METHOD_NOT_FOUND, type RequestOptions, RpcError } from "./connection.ts";
import { APPROVAL_KEY, ORIGINS_KEY } from "./extension.ts";
import { type Mirror, mirroredHeaders, mirrorsOf, VERSION_KEY } from "./http-headers.ts";
import type {
  CallResult,
  ContentBlock,
  Era,
  McpPrompt,
  McpResource,
  McpTool,
  OpenTransport,
  Params,
  ResourceContents,
} from "./types.ts";

const LEGACY_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const MODERN_VERSION = "2026-07-28";
const CAPABILITIES = { elicitation: {}, roots: {} };
const CLIENT_INFO = { name: "deskhand", version: VERSION };
const MODERN_META = {
  [VERSION_KEY]: MODERN_VERSION,
  "io.modelcontextprotocol/clientCapabilities": CAPABILITIES,
  "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
};
const UNSUPPORTED_VERSION = -32022;
const START_SECONDS = 60;
const MAX_ROUNDS = 20;
const MAX_PAGES = 1000;

export interface ClientOptions {
  /** The folder that the server is told to work in. */
  root: string;
  /** Other folders that it is told of. */
  otherRoots?: string[];
  /** Skips the negotiation. */
  era?: Era;
  /** The transport is Streamable HTTP. */
  http?: boolean;
  /** For a server on the network. */
  fetch?: typeof fetch;
  /** The server's name in the config, and the home folder that keeps its sign-in. Without it there is no OAuth. */
  account?: { name: string; home: string };
  /** Believe the approvals that the server describes. Only our own may name rules to keep. */
  trusted?: boolean;
  signal?: AbortSignal;
  ask(question: Question, signal: AbortSignal): Promise<Answer>;
  onNotification?(method: string, params: Params): void;
  onClose?(error: Error): void;
}

type CallOptions = Partial<RequestOptions>;

/** The errors that only a modern server gives. */
function isModern(error: unknown): boolean {
  return error instanceof RpcError && error.rpcCode <= -32020 && error.rpcCode >= UNSUPPORTED_VERSION;
}

/** One MCP server, in either protocol era. */
export class McpClient {
  era: Era = "legacy";
  instructions: string | undefined;
  #capabilities: Record<string, { listChanged?: boolean } | undefined> = {};
  #connection!: Connection;
  #options: ClientOptions;
  /** By tool, the arguments that modern HTTP repeats in headers. */
  #mirrors = new Map<string, Mirror[] | undefined>();

  private constructor(options: ClientOptions) {
    this.#options = options;
  }

  static async connect(openTransport: OpenTransport, options: ClientOptions): Promise<McpClient> {
    const client = new McpClient(options);
    client.#connection = await Connection.open(openTransport, {
      request: (method, params, signal) => client.#answer(method, params, signal),
      notification: (method, params) => options.onNotification?.(method, params),
      closed: (error) => options.onClose?.(error),
    });
    try {
      await client.#negotiate();
      return client;
    } catch (error) {
      void client.close();
      throw error;
    }
  }

  async listTools(): Promise<McpTool[]> {
    const tools = (await this.#list<McpTool>("tools")).map((tool) => ({
      ...tool,
      description: typeof tool.description === "string" ? tool.description : undefined,
      inputSchema: tool.inputSchema ?? { type: "object" },
    }));
    if (!this.#mirrorsArguments) return tools;
    this.#mirrors = new Map(tools.map(({ name, inputSchema }) => [name, mirrorsOf(inputSchema)]));
    return tools.filter(({ name }) => this.#mirrors.get(name));
  }

  listResources(): Promise<McpResource[]> {
    return this.#list("resources");
  }

  listPrompts(): Promise<McpPrompt[]> {
    return this.#list("prompts");
  }

  async callTool(name: string, args: Params, options: CallOptions & { meta?: Params } = {}): Promise<CallResult> {
    if (this.#mirrorsArguments && !this.#mirrors.has(name)) await this.listTools();
    const headers = mirroredHeaders(this.#mirrors.get(name) ?? [], args);
    const learn = (meta: unknown): void => {
      if (this.#options.trusted) learnOrigins((meta as Params | undefined)?.[ORIGINS_KEY]);
    };
    const onProgress: CallOptions["onProgress"] =
      options.onProgress &&
      ((update) => {
        learn(update._meta);
        options.onProgress?.(update);
      });
    const result = await this.#request(
      "tools/call",
      { name, arguments: args, _meta: options.meta },
      { ...options, onProgress, headers },
    );
    learn(result._meta);
    return result;
  }

  async readResource(uri: string, options?: CallOptions): Promise<ResourceContents[]> {
    return ((await this.#request("resources/read", { uri }, options)).contents ?? []) as ResourceContents[];
  }

  async getPrompt(name: string, args: Record<string, string>, options?: CallOptions): Promise<ContentBlock[]> {
    const { messages = [] } = await this.#request("prompts/get", { name, arguments: args }, options);
    return (messages as { content: ContentBlock }[]).map(({ content }) => content);
  }

  notify(method: string, params?: Params): Promise<void> {
    return this.#connection.notify(method, params);
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  get #mirrorsArguments(): boolean {
    return this.#options.http === true && this.era === "modern";
  }

  /** On stdio `initialize` goes first, because some legacy servers exit or fall silent at a request they do not know. */
  async #negotiate(): Promise<void> {
    if (this.#options.era === "modern") return this.#discover();
    if (this.#options.http && !this.#options.era) return this.#probe();
    try {
      await this.#initialize();
    } catch (error) {
      if (!(error instanceof RpcError) || this.#options.era === "legacy") throw error;
      // A refusal of both comes from a legacy server, whose first one gave the reason.
      await this.#discover().catch((second) =>
        Promise.reject(second instanceof RpcError && !isModern(second) ? error : second),
      );
    }
  }

  /** Legacy servers refuse `server/discover` in many ways, so any refusal but for credentials leads to `initialize`. */
  async #probe(): Promise<void> {
    try {
      await this.#discover();
    } catch (error) {
      const { status, code } = error as { status?: number; code?: string };
      const isAboutCredentials = status === 401 || code === "mcp.wants_scope";
      if (this.#options.signal?.aborted || isAboutCredentials) throw error;
      await this.#initialize().catch((second) => Promise.reject(isModern(error) ? error : second));
    }
  }

  async #initialize(): Promise<void> {
    this.era = "legacy";
    const hello = { protocolVersion: LEGACY_VERSIONS[0], capabilities: CAPABILITIES, clientInfo: CLIENT_INFO };
    const result = await this.#request("initialize", hello, { signal: this.#options.signal });
    this.#greet(result, [result.protocolVersion], LEGACY_VERSIONS);
    await this.#connection.notify("notifications/initialized");
  }

  async #discover(): Promise<void> {
    this.era = "modern";
    const discover = () => this.#request("server/discover", {}, { signal: this.#options.signal });
    const result = await discover().catch((error) => {
      // During an upgrade, one instance behind an address can refuse a version that the next one accepts.
      const offered =
        error.rpcCode === UNSUPPORTED_VERSION && [error.rpcData?.supported].flat().includes(MODERN_VERSION);
      return offered ? discover() : Promise.reject(error);
    });
    this.#greet(result, [result.supportedVersions].flat(), [MODERN_VERSION]);
    if (!this.#capabilities.tools?.listChanged) return;
    // It stays pending for as long as the server lives.
    const subscription = { notifications: { toolsListChanged: true } };
    this.#request("subscriptions/listen", subscription, { timeout: Number.POSITIVE_INFINITY }).catch(() => {});
  }

  #greet({ capabilities, instructions }: Params, offered: unknown[], known: string[]): void {
    if (!known.some((version) => offered.includes(version))) {
      throw new Failure("mcp.unknown_version", { offered: offered.map(String) });
    }
    this.#capabilities = { ...(capabilities as object) };
    this.instructions = typeof instructions === "string" ? instructions : undefined;
  }

  async #list<T extends { name: string; uri?: string }>(kind: "tools" | "resources" | "prompts"): Promise<T[]> {
    if (!this.#capabilities[kind]) return [];
    const items = new Map<string, T>();
    const seen = new Set<unknown>([undefined, null]);
    for (let cursor: unknown; seen.size < MAX_PAGES; seen.add(cursor)) {
      const page = await this.#request(`${kind}/list`, { cursor }).catch((error) =>
        // Some servers advertise what they never implemented.
        error.rpcCode === METHOD_NOT_FOUND ? ({} as Params) : Promise.reject(error),
      );
      for (const item of [page[kind] ?? []].flat() as T[]) {
        if (typeof item?.name === "string") items.set(item.uri ?? item.name, item);
      }
      cursor = page.nextCursor;
      if (seen.has(cursor)) break;
    }
    return [...items.values()];
  }

  /** In the modern era a server asks by ending the request, which is then made again with the answers. */
  async #request(method: string, params: Params, options: CallOptions = {}): Promise<Params> {
    const timed = { ...options, timeout: options.timeout ?? START_SECONDS };
    if (this.era === "legacy") return this.#connection.request(method, params, timed);
    const base = { ...params, _meta: { ...(params._meta as Params), ...MODERN_META } };
    for (let round = 0, retry: Params = {}; round < MAX_ROUNDS; round++) {
      const result = await this.#connection.request(method, { ...base, ...retry }, timed);
      const { resultType = "complete", inputRequests, requestState } = result;
      if (resultType === "complete") return result;
      if (resultType !== "input_required") throw new Failure("mcp.unknown_result_type", { type: String(resultType) });
      const inputResponses: Params = {};
      for (const [key, asked] of Object.entries(
        (inputRequests ?? {}) as Record<string, { method: string; params?: Params }>,
      )) {
        inputResponses[key] = await this.#answer(
          asked.method,
          asked.params ?? {},
          options.signal ?? new AbortController().signal,
        );
      }
      retry = { ...(inputRequests !== undefined && { inputResponses }), requestState };
    }
    throw new Failure("mcp.too_many_questions", { method, rounds: MAX_ROUNDS });
  }

  async #answer(method: string, params: Params, signal: AbortSignal): Promise<Params> {
    const { root, otherRoots = [], trusted, ask } = this.#options;
    if (method === "ping") return {};
    if (method === "roots/list")
      return { roots: [root, ...otherRoots].map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) })) };
    if (method !== "elicitation/create")
      throw new RpcError({ code: METHOD_NOT_FOUND, message: `Unknown method: ${method}` });
    if (params.mode === "url") throw new RpcError({ code: INVALID_PARAMS, message: "Only forms are supported" });
    const ours = trusted ? (params._meta as Params | undefined) : undefined;
    const approval = ours?.[APPROVAL_KEY] as Approval | undefined;
    learnOrigins(ours?.[ORIGINS_KEY]);
    const schema = { type: "object", properties: {}, ...(params.requestedSchema as object) } as Form["schema"];
    const answer = await ask(approval ?? { kind: "form", message: String(params.message), schema }, signal);
    if (answer.action === "cancel") return { action: "cancel" };
    if (answer.action === "decline")
      return { action: "decline", ...(approval && answer.reason && { content: { reason: answer.reason } }) };
    const defaults = Object.entries(schema.properties).flatMap(([name, field]) =>
      "default" in field ? [[name, field.default]] : [],
    );
    const content = approval
      ? { always: answer.always === true }
      : { ...Object.fromEntries(defaults), ...answer.content };
    return { action: "accept", content };
  }
}
