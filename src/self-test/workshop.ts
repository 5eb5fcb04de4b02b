// A scratch project, and Deskhand's own file and shell servers at work in it, called as the agent calls them.
import { join } from "node:path";
import { builtInServer, serverForAgent } from "../agent/built-in.ts";
import { type Config, configSchema } from "../config/schema.ts";
import { McpClient } from "../mcp/client.ts";
import { plainContent } from "../mcp/content.ts";
import {
  BACKGROUND_NOTIFICATION,
  type BackgroundCommand,
  type CallScope,
  DETAILS_KEY,
  SCOPE_KEY,
  type ToolDetails,
} from "../mcp/extension.ts";
import { type StdioServer, stdioTransport } from "../mcp/stdio.ts";
import { Failure } from "../platform/errors.ts";
import { ensureFolder } from "../platform/home.ts";
import type { Shell } from "../platform/shell.ts";

const PATIENCE_MS = 30_000;
const CALL_SECONDS = 600;

type Server = "files" | "shell";
export type ToolName = `${Server}__${string}`;

export interface Answer {
  /** What the model would read. */
  text: string;
  isError: boolean;
  /** The code of an expected failure. */
  code?: string;
  /** Of a command that goes on after the call. */
  id?: string;
}

export interface Workshop {
  project: string;
  /** The user's config may name a shell. */
  config: Pick<Config, "shell">;
  call(tool: ToolName, args: Record<string, unknown>, shell?: Shell): Promise<Answer>;
  /** Starts the file server once more, in the way that `through` makes of another host's. The caller closes it. */
  connect(through: (server: StdioServer) => StdioServer): Promise<McpClient>;
  /** How long a program may take to start, or to go. */
  patienceMs: number;
}

/** Of the user's config, only what bears on the PC is used: no rule, hook or sandbox of theirs decides a claim. */
export function openWorkshop(scratch: string, user: Config): Workshop & AsyncDisposable {
  const home = ensureFolder(join(scratch, "home"));
  const project = ensureFolder(join(scratch, "project"));
  const config = configSchema.parse({ shell: { program: user.shell.program } });
  const clients = new Map<Server, Promise<McpClient>>();
  let running: BackgroundCommand[] = [];

  // The user's config says which variables are secret, and so are kept from the servers.
  const setup = { home, project, config: user };
  const connect = (server: StdioServer, era?: "legacy") =>
    McpClient.connect(stdioTransport(server), {
      era,
      root: project,
      ask: async () => ({ action: "accept" }),
      onNotification(method, params) {
        if (method === BACKGROUND_NOTIFICATION) running = params.commands as BackgroundCommand[];
      },
    });

  async function call(tool: ToolName, args: Record<string, unknown>, shell?: Shell): Promise<Answer> {
    const [server, name] = tool.split("__") as [Server, string];
    const client = clients.get(server) ?? connect(serverForAgent(server, setup), "legacy");
    clients.set(server, client);
    const scope: CallScope = {
      session: "self-test",
      turn: 1,
      project,
      config: { ...config, shell: { ...config.shell, program: shell?.path } },
      mode: "ask",
      attended: true,
    };
    const result = await (await client).callTool(name, args, { meta: { [SCOPE_KEY]: scope }, timeout: CALL_SECONDS });
    return {
      text: plainContent(result).text,
      isError: result.isError === true,
      code: (result._meta?.[DETAILS_KEY] as ToolDetails | undefined)?.error?.code,
      id: running.findLast(({ id, command }) => id === args.id || command === args.command)?.id,
    };
  }

  return {
    project,
    config,
    call,
    connect: (through) => connect(through(builtInServer("files", setup))),
    patienceMs: PATIENCE_MS,
    async [Symbol.asyncDispose]() {
      await Promise.allSettled([...clients.values()].map(async (client) => (await client).close()));
    },
  };
}

/** Throws unless the call succeeded and its answer has each of these texts. */
export function assertHas({ text, isError }: Answer, ...wanted: string[]): void {
  if (isError) throw new Failure("self_test.call_failed", { said: text });
  assertSaid(text, ...wanted);
}

export function assertSaid(said: string, ...wanted: string[]): void {
  const missing = wanted.find((one) => !said.includes(one));
  if (missing !== undefined) throw new Failure("self_test.text_missing", { missing, said });
}
