import { parseArgsStringToArgv } from "string-argv";
import * as z from "zod";
import { sentence } from "../messages/index.ts";

export const BUILT_IN_SERVERS = ["files", "shell", "kanban", "git", "docs", "browser", "gui", "scheduler"] as const;
export type BuiltInServer = (typeof BUILT_IN_SERVERS)[number];

export function isBuiltIn(name: string): name is BuiltInServer {
  return (BUILT_IN_SERVERS as readonly string[]).includes(name);
}

/** A rule with one of these names means something else. */
const RESERVED: readonly string[] = [...BUILT_IN_SERVERS, "read", "write", "execute", "board"];

/** The name that rules and the model know a configured server by. */
export function serverName(key: string): string {
  const name =
    key
      .trim()
      .replace(/[\s():]+/g, "-")
      .replace(/_{2,}/g, "_")
      .replace(/^-+|[-_]+$/g, "") || "server";
  return RESERVED.includes(name.toLowerCase()) ? `${name}-mcp` : name;
}

const scalar = z.union([z.string(), z.number(), z.boolean()], sentence("config.expected_text")).transform(String);
const table = z.record(z.string(), scalar).default({});

/** Entries of other hosts have this key too, with more in it, which is dropped. */
const oauthSettings = z.object({
  /** Of a client that the user registered with the authorization server. */
  clientId: scalar.optional(),
  clientSecret: scalar.optional(),
  privateKeyFile: z.string().optional(),
  /** The address of a client ID metadata document, for an authorization server that takes one. */
  clientMetadataUrl: z.string().optional(),
  callbackPort: z.coerce.number().int().min(0).max(65_535).optional(),
  scopes: z
    .union([z.array(z.string()), z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean))])
    .optional(),
  grant: z.enum(["authorization_code", "client_credentials"]).optional(),
});

export type OAuthSettings = z.output<typeof oauthSettings>;

const withoutBlanks = (value: unknown): unknown =>
  typeof value === "object" && value !== null
    ? Object.fromEntries(Object.entries(value).filter(([, part]) => part !== null && part !== ""))
    : value;

const entryObject = z.strictObject({
  type: z.string().optional(),
  command: z.string().min(1).optional(),
  args: z.array(scalar).default([]),
  env: table,
  envFile: z.string().optional(),
  cwd: z.string().optional(),
  url: z.string().min(1).optional(),
  headers: table,
  bearerTokenEnv: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, sentence("config.expected_token_variable"))
    .optional(),
  oauth: z
    .preprocess(withoutBlanks, z.union([oauthSettings, z.boolean()], sentence("config.expected_oauth")))
    .optional(),
  /** The line that the model sees before the server's tools are loaded. */
  description: z.string().optional(),
  era: z.enum(["legacy", "modern"]).optional(),
  /** Seconds that a call may go without an answer or progress. */
  timeout: z.number().positive().optional(),
  disabled: z.boolean().optional(),
});

const stem = (key: string): string => key.toLowerCase().replace(/[_-]|(ument)?s$/g, "");
const STEMS = new Set(Object.keys(entryObject.shape).map(stem));

export function isAddress(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

/** Other hosts' own keys are dropped. One that looks like a slip for one of ours stays, to be reported. */
function fromOtherHosts(entry: Record<string, unknown>): Record<string, unknown> {
  const given = Object.entries(entry).filter(([key, value]) => STEMS.has(stem(key)) && value !== null && value !== "");
  // Some hosts write OAuth, which has never been an error here.
  const ours = Object.fromEntries(given.map(([key, value]) => [stem(key) === "oauth" ? "oauth" : key, value]));
  const url = ours.url ?? entry.serverUrl ?? entry.httpUrl ?? entry.baseUrl;
  const disabled = ours.disabled ?? (entry.enabled === false || undefined);
  // Cursor takes a whole command line here. A path with spaces is no command line.
  const isLine = typeof ours.command === "string" && !ours.args && /^([^\s/\\]+|"[^"]+")\s/.test(ours.command);
  return { ...ours, url, disabled, ...(isLine && commandLine(ours.command as string)) };
}

function commandLine(line: string): { command?: string; args: string[] } {
  const [command, ...args] = parseArgsStringToArgv(line);
  return { command, args };
}

export const serverEntry = z.preprocess(
  (entry) => {
    if (typeof entry === "string") return isAddress(entry.trim()) ? { url: entry.trim() } : commandLine(entry);
    const isTable = typeof entry === "object" && entry !== null && !Array.isArray(entry);
    return isTable ? fromOtherHosts(entry as Record<string, unknown>) : entry;
  },
  entryObject.refine(
    ({ command, url, disabled }) => disabled || (command === undefined) !== (url === undefined),
    sentence("config.expected_command_or_url"),
  ),
);

export type ServerEntry = z.output<typeof serverEntry>;

/** The servers that are switched on, by the names that rules use. */
export const serversSection = z.record(z.string(), serverEntry).transform((entries) => {
  const named = new Map(Object.entries(entries).map(([key, entry]) => [serverName(key), entry]));
  return Object.fromEntries([...named].filter(([, entry]) => !entry.disabled));
});
