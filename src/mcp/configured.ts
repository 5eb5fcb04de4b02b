import { existsSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { parseEnv } from "node:util";
import type { ServerEntry } from "../config/servers.ts";
import { basicEnvironment, withVariables } from "../platform/child-environment.ts";
import { Failure } from "../platform/errors.ts";
import { absolutePath } from "../platform/paths.ts";
import { readText } from "../platform/text.ts";
import { type ClientOptions, McpClient } from "./client.ts";
import { HEADER_NAME } from "./http-headers.ts";
import type { ProtectedServer } from "./oauth/store.ts";
import { type StdioServer, stdioTransport } from "./stdio.ts";
import { expand, expandHome, requiredVariable } from "./variables.ts";

const REMOTE_SHELL = /(^|[\\/])(ssh|plink|wsl)(\.exe)?$/i;

type Fill = (text: string) => string;
export type Reach = Pick<ClientOptions, "root" | "fetch" | "account">;

const fillerFor =
  (project: string): Fill =>
  (text) =>
    expand(text, project, process.env);

function filled(values: Record<string, string>, fill: Fill): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fill(value)]));
}

function programOf(entry: ServerEntry, project: string, fill: Fill): StdioServer {
  const existing = (key: "cwd" | "envFile"): string => {
    const path = absolutePath(project, fill(entry[key] ?? "."));
    if (!existsSync(path)) throw new Failure("mcp.missing_path", { key, path });
    return path;
  };
  const fromFile = entry.envFile ? (parseEnv(readText(existing("envFile"))) as Record<string, string>) : {};
  const command = fill(entry.command ?? "");
  // There, ~ means the home folder of the other machine.
  const isRemote = REMOTE_SHELL.test(command);
  const fillPath: Fill = (text) => (isRemote ? fill(text) : expandHome(fill(text)));
  return {
    command: command.startsWith("~") ? absolutePath(project, command) : command,
    args: entry.args.map(fillPath),
    env: withVariables(basicEnvironment(process.env), { ...fromFile, ...filled(entry.env, fillPath) }),
    cwd: existing("cwd"),
  };
}

function headersOf({ headers, bearerTokenEnv }: ServerEntry, fill: Fill): Record<string, string> {
  const bearer = bearerTokenEnv && { Authorization: `Bearer ${requiredVariable(bearerTokenEnv, process.env).trim()}` };
  const all = { ...filled(headers, (value) => fill(value).trim()), ...bearer };
  for (const [name, value] of Object.entries(all)) {
    // The value may be a key, so it is not quoted.
    if (!HEADER_NAME.test(name) || /[^\t\x20-\x7e]/.test(value)) {
      throw new Failure("mcp.bad_header", { name });
    }
  }
  return all;
}

function urlOf(entry: ServerEntry, fill: Fill): string {
  const url = URL.parse(fill(entry.url ?? ""));
  if (!url || !/^https?:$/.test(url.protocol)) throw new Failure("mcp.url_not_http");
  if (url.username) throw new Failure("mcp.url_with_user");
  return url.href;
}

/** The server as a sign-in needs it. There is none for a program, nor for an entry that brings its own token. */
export function protectedServer(entry: ServerEntry, reach: Reach): ProtectedServer | undefined {
  const hasToken = entry.bearerTokenEnv || Object.keys(entry.headers).some((name) => /^authorization$/i.test(name));
  if (!entry.url || !reach.account || hasToken || entry.oauth === false) return undefined;
  const fill = fillerFor(reach.root);
  const given = typeof entry.oauth === "object" ? entry.oauth : {};
  const settings = {
    ...given,
    clientId: given.clientId && fill(given.clientId),
    clientSecret: given.clientSecret && fill(given.clientSecret).trim(),
    privateKeyFile: given.privateKeyFile && absolutePath(reach.root, fill(given.privateKeyFile)),
  };
  return { ...reach.account, url: urlOf(entry, fill), settings, fetch: reach.fetch ?? fetch };
}

async function connectRemote(entry: ServerEntry, fill: Fill, options: ClientOptions): Promise<McpClient> {
  const headers = headersOf(entry, fill);
  const signingIn = protectedServer(entry, options);
  const authorizer =
    signingIn && new (await import("./oauth/authorizer.ts")).Authorizer(signingIn, Object.keys(headers).length > 0);
  const server = { url: urlOf(entry, fill), headers, fetch: options.fetch ?? fetch, authorizer };
  const viaSse = async (): Promise<McpClient> =>
    McpClient.connect((await import("./http-sse.ts")).sseTransport(server), { ...options, era: "legacy" });
  if (entry.type === "sse") return viaSse();
  const [{ httpTransport }, { HttpError }] = await Promise.all([import("./http.ts"), import("./http-wire.ts")]);
  // The caller is told of a close only once connected, since a failed try may be followed by one over SSE.
  let onClose: ClientOptions["onClose"];
  try {
    const client = await McpClient.connect(httpTransport(server), {
      ...options,
      http: true,
      onClose: (error) => onClose?.(error),
    });
    onClose = options.onClose;
    return client;
  } catch (error) {
    const maybeSse = !entry.type && error instanceof HttpError && [400, 404, 405].includes(error.status);
    if (!maybeSse) throw error;
    return viaSse().catch((second) => Promise.reject(second.code === "mcp.wants_oauth" ? second : error));
  }
}

/** Starts or reaches the server that a config entry describes. */
export async function connectServer(entry: ServerEntry, given: ClientOptions): Promise<McpClient> {
  const options = { ...given, era: entry.era };
  const fill = fillerFor(options.root);
  if (entry.url) return connectRemote(entry, fill, options);
  const program = programOf(entry, options.root, fill);
  // server-filesystem drops the folders on its command line in favour of the roots.
  const otherRoots = program.args.filter((arg) => isAbsolute(arg) && existsSync(arg) && statSync(arg).isDirectory());
  return McpClient.connect(stdioTransport(program), { ...options, otherRoots });
}
