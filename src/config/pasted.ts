import { existsSync } from "node:fs";
import stripJsonComments from "strip-json-comments";
import { UsageError } from "../platform/errors.ts";
import { problemOf } from "./problem.ts";
import { serverEntry } from "./servers.ts";
import { readSmallFile } from "./small-file.ts";

type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isEntry = (value: Table): boolean =>
  ["command", "url", "serverUrl"].some((key) => typeof value[key] === "string");

function parse(text: string, source: string): unknown {
  const json = stripJsonComments(text, { trailingCommas: true });
  if (json.trim() === "") return {};
  try {
    // People often copy `"name": {…}` without the braces around it.
    return JSON.parse(json.trimStart().startsWith('"') ? `{${json.replace(/,\s*$/, "")}}` : json);
  } catch (error) {
    throw new UsageError("config.bad_json", { source, cause: error as Error, hasWideMarks: /[“”：，]/.test(json) });
  }
}

function entriesIn(value: Table, name: string | undefined, source: string): unknown {
  const container = value.mcpServers ?? value.servers ?? (value.mcp as Table | undefined)?.servers;
  if (container) return container;
  if (!isEntry(value)) return Object.fromEntries(Object.entries(value).filter(([, it]) => isTable(it) && isEntry(it)));
  if (!name) throw new UsageError("config.entry_without_name", { source });
  return { [name]: value };
}

/** The entries in another host's JSON, checked but as they were written. `name` is for an entry that has none. */
export function pastedServers(text: string, source: string, name?: string): Table {
  const value = parse(text, source);
  const entries = isTable(value) ? entriesIn(value, name, source) : undefined;
  if (!isTable(entries)) throw new UsageError("config.no_entries", { source });
  for (const [key, entry] of Object.entries(entries)) checkEntry(entry, `${source}: ${key}`);
  return entries;
}

export function checkEntry(entry: unknown, label: string): void {
  const [fault] = serverEntry.safeParse(entry).error?.issues ?? [];
  if (fault)
    throw new UsageError("config.bad_entry", { key: [label, ...fault.path].join("."), problem: problemOf(fault) });
}

export function readPastedFile(path: string, name?: string): Table {
  if (!existsSync(path)) throw new UsageError("config.no_file", { path });
  return pastedServers(readSmallFile(path), path, name);
}
