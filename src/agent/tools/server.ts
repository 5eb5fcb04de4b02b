import type { Setup } from "../../config/load.ts";
import { type BuiltInServer, isBuiltIn } from "../../config/servers.ts";
import { type ClientOptions, McpClient } from "../../mcp/client.ts";
import {
  BACKGROUND_NOTIFICATION,
  type BackgroundCommand,
  STOPPED_NOTIFICATION,
  TURN_ENDED_NOTIFICATION,
} from "../../mcp/extension.ts";
import { stdioTransport } from "../../mcp/stdio.ts";
import type { OpenTransport, Params } from "../../mcp/types.ts";
import { Failure } from "../../platform/errors.ts";
import { createFetch } from "../../platform/network.ts";
import type { Answer, Question } from "../../policy/question.ts";
import { BUILT_IN_LISTINGS, serverForAgent } from "../built-in.ts";
import { cachedOffer, cacheOffer, fetchListing, type Offer } from "./listing-cache.ts";
import { PROGRAM_SERVER, type ProgramTools, programTransport } from "./program-tools.ts";

export interface ServerHost {
  setup: Setup;
  filesServer?: OpenTransport;
  programTools?: ProgramTools;
  ask(server: string, question: Question, signal: AbortSignal): Promise<Answer>;
  warn(message: string): void;
  /** The failsafe has fired. */
  stop(reason: string): void;
  /** The commands that now run in the background. */
  background(commands: BackgroundCommand[]): void;
}

/** One MCP server of a session. It starts at its first use, and again at the next use after a crash. */
export class Server {
  readonly name: string;
  readonly builtIn: boolean;
  /** Unknown for a configured server that has never run. */
  offer: Offer | undefined;
  error: string | undefined;
  readonly #host: ServerHost;
  readonly #closing = new AbortController();
  #client: Promise<McpClient> | undefined;
  #stale = false;

  constructor(name: string, host: ServerHost) {
    this.name = name;
    this.builtIn = isBuiltIn(name);
    this.#host = host;
    if (this.#program) this.offer = { summary: "", tools: this.#program.tools };
    else this.offer = this.#entry ? cachedOffer(host.setup, this.#entry) : BUILT_IN_LISTINGS[name as BuiltInServer];
  }

  /** It has the tools of the program that embeds the agent. */
  get isProgram(): boolean {
    return this.#program !== undefined;
  }

  get running(): boolean {
    return this.#client !== undefined;
  }

  /** It is on the network, and so may want a sign-in. */
  get isRemote(): boolean {
    return this.#entry?.url !== undefined;
  }

  get summary(): string {
    return this.#entry?.description ?? (this.offer?.summary || "an MCP server that the user added");
  }

  /** Seconds that a call may go without an answer or progress. */
  get timeout(): number {
    if (this.isProgram) return Number.POSITIVE_INFINITY;
    return this.#entry?.timeout ?? (this.builtIn ? 600 : 120);
  }

  client(): Promise<McpClient> {
    this.#client ??= this.#start().catch((error) => {
      this.#client = undefined;
      throw this.#report(new Failure("agent.server_not_started", { name: this.name, cause: error }));
    });
    return this.#client;
  }

  /** Lists the tools again if the server has said that they changed. A burst of such notices costs one list. */
  async refresh(): Promise<void> {
    if (!this.#stale || !this.#client) return;
    await this.#list(await this.#client);
  }

  async learnResourcesAndPrompts(): Promise<void> {
    if (!this.running && this.offer?.prompts) return;
    const client = await this.client();
    const [resources, prompts] = await Promise.all([client.listResources(), client.listPrompts()]);
    this.#remember({ resources, prompts });
  }

  /** Tells a running server of ours that the turn is over. */
  endTurn(): void {
    this.tell(TURN_ENDED_NOTIFICATION);
  }

  /** Sends a notification to a server of ours, if it is running. */
  tell(method: string, params?: Params): void {
    if (this.builtIn) this.#client?.then((client) => client.notify(method, params)).catch(() => {});
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await (await this.#client?.catch(() => undefined))?.close();
  }

  get #program(): ProgramTools | undefined {
    return this.name === PROGRAM_SERVER ? this.#host.programTools : undefined;
  }

  get #entry() {
    return this.builtIn ? undefined : this.#host.setup.config.mcpServers[this.name];
  }

  async #start(): Promise<McpClient> {
    const { setup, filesServer, ask } = this.#host;
    let started = false;
    const options: ClientOptions = {
      root: setup.project,
      signal: this.#closing.signal,
      ask: (question, signal) => ask(this.name, question, signal),
      onNotification: (method, params) => this.#notified(method, params),
      onClose: (error) => {
        if (!started) return;
        this.#client = undefined;
        if (this.name === "shell" && !this.#closing.signal.aborted) this.#host.background([]);
        this.#report(new Failure("agent.server_stopped", { name: this.name, cause: error }));
      },
    };
    const entry = this.#entry;
    const given = this.name === "files" ? filesServer : this.#program && programTransport(this.#program);
    const client = entry
      ? await (await import("../../mcp/configured.ts")).connectServer(entry, {
          ...options,
          fetch: createFetch(setup.config.network),
          account: { name: this.name, home: setup.home },
        })
      : await McpClient.connect(given ?? stdioTransport(serverForAgent(this.name as BuiltInServer, setup)), {
          ...options,
          trusted: true,
          era: "legacy",
        });
    if (entry) await this.#list(client).catch((error) => client.close().then(() => Promise.reject(error)));
    started = true;
    this.error = undefined;
    return client;
  }

  async #list(client: McpClient): Promise<void> {
    this.#stale = false;
    this.#remember(await fetchListing(client));
  }

  #remember(part: Partial<Offer>): void {
    const entry = this.#entry;
    if (!entry) return;
    this.offer = { summary: "", tools: [], ...this.offer, ...part };
    cacheOffer(this.#host.setup, entry, this.offer);
  }

  #notified(method: string, params: Params): void {
    if (method === "notifications/tools/list_changed") this.#stale = true;
    if (method === BACKGROUND_NOTIFICATION && this.builtIn && !this.#closing.signal.aborted)
      this.#host.background(params.commands as BackgroundCommand[]);
    if (method === STOPPED_NOTIFICATION && this.builtIn) this.#host.stop(String(params.reason));
  }

  #report(failure: Failure): Failure {
    this.error = failure.message;
    if (!this.#closing.signal.aborted) this.#host.warn(failure.message);
    return failure;
  }
}
