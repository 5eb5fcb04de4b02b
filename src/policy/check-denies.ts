// A deny that names nothing would protect nothing, while its author believes that it does.
import { distance } from "fastest-levenshtein";
import { Failure, UsageError } from "../platform/errors.ts";
import { normalName, parseRule, type Rule } from "./rules.ts";

export interface KnownNames {
  /** The tools of each built-in server. */
  builtIn: Record<string, string[]>;
  /** The servers that the user added. Their tools are not known before they start. */
  added: string[];
}

const GROUPS = ["read", "write", "execute", "gui", "board"];

/** Their calls touch no path, command, site or program that a pattern could match. */
const WITHOUT_PATTERN = /^((board|kanban|scheduler)(__.*)?|delegate|git__status|shell__(output|stop))$/;

/** What other agents call a tool, as people copy it from those agents' settings. */
const FOREIGN_NAMES: [RegExp, string][] = [
  [/^(bash|sh|powershell|run|exec|command|terminal|run_?shell_?command)$/, "shell__run"],
  [/^(edit|multiedit|notebookedit|(write|edit)_?file)$/, "write"],
  [/^(grep|glob|ls|read_?file)$/, "read"],
  [/^web_?(fetch|search)$/, "browser"],
];

/** The name that `name` is most likely a slip for. */
export function nearName(name: string, names: string[]): string | undefined {
  const squeezed = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const given = squeezed(name);
  const gapTo = (known: string): number => distance(given, squeezed(known));
  const isShuffled = (known: string): boolean => [...squeezed(known)].sort().join() === [...given].sort().join();
  const mostEdits = given.length < 4 ? 0 : given.length < 8 ? 1 : 2;
  return names
    .filter((known) => gapTo(known) <= (isShuffled(known) ? 2 : mostEdits))
    .sort((a, b) => gapTo(a) - gapTo(b))[0];
}

/**
 * Throws for a deny that can never hold, or that is plainly misspelt. Returns a warning for one that may name a server
 * of another project, since the home folder's rules serve them all.
 */
export function checkDenies(deny: readonly string[], known: KnownNames): Failure[] {
  return deny.map(parseRule).flatMap((rule) => checkDeny(rule, known) ?? []);
}

function checkDeny({ text: rule, name: given, pattern }: Rule, { builtIn, added }: KnownNames): Failure | undefined {
  const name = normalName(given);
  const servers = Object.keys(builtIn);
  const tools = servers.flatMap((server) => builtIn[server]?.map((tool) => normalName(`${server}__${tool}`)) ?? []);
  const ownNames = [...GROUPS, "delegate", ...servers, ...tools];
  const [server = ""] = name.split("__");
  const isAdded = added.map(normalName).includes(server) && !name.includes("*");
  if (isAdded || ownNames.includes(name)) {
    if (pattern === undefined) return undefined;
    if (isAdded || WITHOUT_PATTERN.test(name)) throw new UsageError("policy.takes_no_pattern", { rule, name: given });
    const isCommand = server === "git" && /^(push|pull|reset|clean|rebase|checkout|commit|merge)( |:\*)/.test(pattern);
    if (isCommand) throw new UsageError("policy.git_takes_no_command", { rule, command: pattern });
    return undefined;
  }
  const nearServer = nearName(server, [...servers, ...added]);
  const meant =
    FOREIGN_NAMES.find(([foreign]) => foreign.test(name))?.[1] ??
    nearName(name, [...ownNames, ...added]) ??
    tools.find((tool) => tool.endsWith(`__${name}`)) ??
    // Claude Code writes mcp__SERVER__TOOL, and `db_query` lacks one underscore.
    (server === "mcp" ? given.slice("mcp__".length) || undefined : undefined) ??
    withDoubleUnderscore(name, added) ??
    (nearServer && !servers.includes(nearServer) && !name.includes("*") ? name.replace(server, nearServer) : undefined);
  if (meant || nearServer || pattern !== undefined || /[*,]/.test(name) || GROUPS.includes(server)) {
    throw new UsageError("policy.unknown_name", { rule, name: given, meant });
  }
  return new Failure("policy.server_not_here", { rule, name: server });
}

function withDoubleUnderscore(name: string, servers: string[]): string | undefined {
  const server = servers
    .map(normalName)
    .find((known) => name.startsWith(known) && /^[_:/][^_]/.test(name.slice(known.length)));
  return server && `${server}__${name.slice(server.length + 1)}`;
}
