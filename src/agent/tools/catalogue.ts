import { BUILT_IN_SERVERS } from "../../config/servers.ts";
import type { Listing, ToolKind } from "../../mcp/extension.ts";
import { portableSchema } from "../../model/tool-schema.ts";
import type { ToolSpec } from "../../model/types.ts";
import { type Group, type Permissions, rulesFor } from "../../policy/rules.ts";
import type { KnownTool } from "../repair/reply.ts";
import { portableName } from "./names.ts";
import { PROGRAM_SERVER } from "./program-tools.ts";
import { Server, type ServerHost } from "./server.ts";

export const LOAD_TOOLS = "load_tools";
export const DELEGATE: ToolSpec = {
  name: "delegate",
  description:
    "Give a sub-agent with your tools a wide search or an independent part, and get its answer. It sees only the task. Several run side by side.",
  inputSchema: { type: "object", properties: { task: { type: "string" } }, required: ["task"] },
};
export const BOARD = "kanban";
const AT_START = ["files", "shell", BOARD];
/** OpenAI refuses a request with more. */
const MAX_TOOLS = 128;

export interface Entry {
  server: Server;
  /** The server's own name for it. */
  tool: string;
  group: Group;
  kind: ToolKind;
  spec: ToolSpec;
  /** Whether a rule denies the tool whatever its arguments. */
  isDenied: boolean;
  /** Though its server is there from the start, it is offered only once that has been loaded. */
  offeredLater: boolean;
}

/** Which tools there are, what the model calls them, and which of them it is offered. */
export class Catalogue {
  readonly servers: Server[];
  readonly #atStart: string[];
  readonly #added: ReadonlySet<string>;
  readonly #deny: Permissions["deny"];
  readonly #entries = new WeakMap<Listing, Entry[]>();
  readonly #prefixes = new Map<Server, string>();
  /** The tools that live in the agent. */
  readonly #own: ToolSpec[];
  readonly #host: ServerHost;
  #hasOpenTasks = false;

  /** `added` names the servers that the model has loaded, and grows as it loads more. A sub-agent has a `parent`. */
  constructor(host: ServerHost, added: ReadonlySet<string>, parent?: Catalogue) {
    this.#host = host;
    const { mcpServers, permissions } = host.setup.config;
    this.#added = added;
    this.#deny = permissions.deny;
    const program = host.programTools ? [PROGRAM_SERVER] : [];
    this.#atStart = [...AT_START, ...program];
    this.servers =
      parent?.servers ??
      [...BUILT_IN_SERVERS, ...program, ...Object.keys(mcpServers)].map((name) => new Server(name, host));
    for (const server of this.servers) {
      const taken = (prefix: string): boolean => [...this.#prefixes.values()].includes(`${prefix}__`);
      this.#prefixes.set(server, `${portableName(server.name.slice(0, 24), taken)}__`);
    }
    // Written once, because a change anywhere in the tools spoils the provider's cache.
    const others = this.servers.filter(
      (server) => (server.name === BOARD || !this.#atStart.includes(server.name)) && this.isUsable(server),
    );
    const lines = others.map((server) => `${server.name}: ${server.summary}`);
    const inputSchema = { type: "object", properties: { server: { type: "string" } }, required: ["server"] };
    const loadTools = { name: LOAD_TOOLS, description: `Add one server's tools.\n${lines.join("\n")}`, inputSchema };
    const mayDelegate = !parent && !permissions.deny.some((rule) => rule.toLowerCase() === DELEGATE.name);
    this.#own = [...(mayDelegate ? [DELEGATE] : []), ...(lines.length > 0 ? [loadTools] : [])];
  }

  /** The same servers, with a list of its own of what is loaded. */
  forDelegate(added: ReadonlySet<string>): Catalogue {
    return new Catalogue(this.#host, added, this);
  }

  server(name: string): Server | undefined {
    return this.servers.find((server) => server.name.toLowerCase() === name.toLowerCase());
  }

  /** The server that a tool's name points to, whether or not its tools are known yet. */
  serverOf(toolName: string): Server | undefined {
    return this.servers.find((server) => toolName.startsWith(this.#prefixes.get(server) as string));
  }

  find(toolName: string): Entry | undefined {
    const server = this.serverOf(toolName);
    const named = ({ spec, tool }: Entry): boolean => spec.name === toolName || `${server?.name}__${tool}` === toolName;
    return server && this.#allEntries(server).find(named);
  }

  isLoaded({ name }: Server): boolean {
    return this.#atStart.includes(name) || this.#added.has(name);
  }

  /** For a session that finds open tasks: it has the board's other tools without loading them. */
  offerWholeBoard(): void {
    this.#hasOpenTasks = true;
  }

  /** Whether loading the server would add to what is offered. */
  hasMore(server: Server): boolean {
    if (this.#added.has(server.name) || (server.name === BOARD && this.#hasOpenTasks)) return false;
    return !this.isLoaded(server) || this.entries(server).some(({ offeredLater }) => offeredLater);
  }

  /** A server's tools, less those that are denied outright. */
  entries(server: Server): Entry[] {
    return this.#allEntries(server).filter(({ isDenied }) => !isDenied);
  }

  /** Later loads only add to the end, until there are too many. Then the largest servers lose their last tools. */
  specs(): ToolSpec[] {
    const isFirst = ({ server, offeredLater }: Entry): boolean => this.#atStart.includes(server.name) && !offeredLater;
    const specsOf = (names: Iterable<string>, first: boolean): ToolSpec[][] =>
      this.#named(names).map((server) =>
        this.entries(server).flatMap((entry) => (isFirst(entry) === first ? entry.spec : [])),
      );
    const fixed = [...specsOf(this.#atStart, true).flat(), ...this.#own];
    const added = specsOf(new Set([...(this.#hasOpenTasks ? [BOARD] : []), ...this.#added]), false);
    for (let excess = fixed.length + added.flat().length - MAX_TOOLS; excess > 0; excess--) {
      added.reduce((largest, specs) => (specs.length > largest.length ? specs : largest)).pop();
    }
    return [...fixed, ...added.flat()];
  }

  /** Every tool that a call may name: those of our own servers, which load at their first call, and those offered. */
  known(): KnownTool[] {
    const tools = this.servers.flatMap((server): KnownTool[] => {
      const { builtIn, offer } = server;
      if (this.isLoaded(server)) return this.#allEntries(server).map(({ spec }) => ({ spec, builtIn }));
      // No provider sees these, so the work of making their schemas portable is spared.
      const unloaded = builtIn && offer ? offer.tools : [];
      return unloaded.map((tool) => ({ spec: { ...tool, name: this.#prefixes.get(server) + tool.name }, builtIn }));
    });
    return [...tools, ...this.#own.map((spec) => ({ spec, builtIn: true }))];
  }

  /** What the model is told once it has loaded a server. */
  describeLoad(server: Server): string {
    const offered = new Set(this.specs().map(({ name }) => name));
    const namesOf = (of: Server): string[] => this.entries(of).map(({ spec }) => spec.name);
    const loaded = namesOf(server).filter((name) => offered.has(name));
    if (loaded.length === 0) return `${server.name} has no tools that you may use.`;
    const leftOut = this.#named(this.#added)
      .flatMap(namesOf)
      .filter((name) => !offered.has(name));
    const note = `\nA request holds only ${MAX_TOOLS} tools, so these are left out: ${leftOut.join(", ")}. If you need one, ask the user to deny tools that are not needed.`;
    return `Loaded ${loaded.join(", ")}.${leftOut.length > 0 ? note : ""}`;
  }

  instructions(): string[] {
    const loaded = this.#named([...this.#atStart, ...this.#added]).filter((server) => this.isUsable(server));
    return loaded.flatMap(({ offer }) => offer?.instructions ?? []);
  }

  /** False where rules deny the whole server. */
  isUsable(server: Server): boolean {
    if (!server.builtIn) return !this.#isDenied(server, "", "execute");
    return server.offer?.tools.some(({ name, group }) => !this.#isDenied(server, name, group)) ?? false;
  }

  #named(names: Iterable<string>): Server[] {
    return [...names].flatMap((name) => this.server(name) ?? []);
  }

  #isDenied({ name }: Server, tool: string, group: Group, shownAs?: string): boolean {
    return rulesFor(this.#deny, { server: name, tool, group, shownAs }).some(({ pattern }) => pattern === undefined);
  }

  #allEntries(server: Server): Entry[] {
    const { offer } = server;
    if (!offer) return [];
    const known = this.#entries.get(offer);
    if (known) return known;
    const entries: Entry[] = [];
    for (const { name: tool, description, inputSchema, group, kind = "other", offeredLater = false } of offer.tools) {
      const name = portableName(this.#prefixes.get(server) + tool, (taken) =>
        entries.some(({ spec }) => spec.name === taken),
      );
      entries.push({
        server,
        tool,
        group,
        kind,
        offeredLater,
        spec: { name, description, inputSchema: portableSchema(inputSchema) },
        isDenied: this.#isDenied(server, tool, group, name),
      });
    }
    this.#entries.set(offer, entries);
    return entries;
  }
}
