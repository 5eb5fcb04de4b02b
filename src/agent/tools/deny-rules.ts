import type { Config } from "../../config/schema.ts";
import { type Failure, UsageError } from "../../platform/errors.ts";
import { checkDenies, nearName } from "../../policy/check-denies.ts";
import { normalName, parseRule } from "../../policy/rules.ts";
import { BUILT_IN_LISTINGS } from "../built-in.ts";
import { portableName } from "./names.ts";
import { PROGRAM_SERVER } from "./program-tools.ts";

/** Throws for a misspelt deny, and returns warnings for those that name no server of this project. */
export function checkDenyRules({ permissions, mcpServers }: Config, hasProgramTools = false): Failure[] {
  const builtIn = Object.entries(BUILT_IN_LISTINGS).map(([server, { tools }]) => [
    server,
    tools.map(({ name }) => name),
  ]);
  const added = Object.keys(mcpServers).flatMap((name) => [name, portableName(name.slice(0, 24))]);
  if (hasProgramTools) added.push(PROGRAM_SERVER);
  return checkDenies(permissions.deny, { builtIn: Object.fromEntries(builtIn), added });
}

/** An added server's tools are known only once it runs. Throws where a deny names none of them, but nearly `tool`. */
export function refuseIfNearlyDenied(deny: string[], server: string, tool: string, tools: string[]): void {
  const prefix = normalName(`${server}__`);
  const spellings = tools
    .flatMap((known) => [`${server}__${known}`, portableName(`${server}__${known}`)])
    .map(normalName);
  for (const { text, name } of deny.map(parseRule)) {
    if (!normalName(name).startsWith(prefix) || spellings.includes(normalName(name))) continue;
    if (nearName(name.slice(prefix.length), tools) !== tool) continue;
    throw new UsageError("policy.unknown_name", { rule: text, name, meant: `${server}__${tool}` });
  }
}
