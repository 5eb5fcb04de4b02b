import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { type Document, isMap, isScalar } from "yaml";
import { CONFIG_FILE, loadSetup } from "../../config/load.ts";
import { checkEntry, pastedServers, readPastedFile } from "../../config/pasted.ts";
import { editConfig } from "../../config/save.ts";
import { isAddress, isBuiltIn, serverEntry, serverName } from "../../config/servers.ts";
import { trust } from "../../config/trust.ts";
import { readYamlFile } from "../../config/yaml-file.ts";
import { sentence } from "../../messages/index.ts";
import { onStderr } from "../../messages/telling.ts";
import { EXIT, Failure, UsageError } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { absolutePath, realPath } from "../../platform/paths.ts";
import { decodeText } from "../../platform/text.ts";
import { defineCommand, type Input, Misuse, repeated, toggle, valued } from "../command.ts";
import { print } from "../print.ts";

const addFlags = {
  env: { ...repeated("NAME=VALUE", "mcp --env"), short: "e" },
  header: { ...repeated('"NAME: VALUE"', "mcp --header"), short: "H" },
  "bearer-token-env": valued("NAME", "mcp --bearer-token-env"),
  from: valued("FILE", "mcp --from"),
  replace: toggle("mcp --replace"),
  project: toggle("mcp add --project"),
  config: valued("FILE", "mcp add --config"),
};
const removeFlags = {
  project: toggle("mcp remove --project"),
  config: valued("FILE", "mcp remove --config"),
};

export const addCommand = defineCommand({
  details: "mcp add: details",
  flags: addFlags,
  prepare: withTerminator,
  run: add,
});

export const removeCommand = defineCommand({ flags: removeFlags, run: remove });

type Entries = Record<string, unknown>;

const isJson = (text: string): boolean => /^\s*(\{|"[^"]*"\s*:)/.test(text);

/** Once a command has begun, the options that follow are the command's, with or without `--`. */
function withTerminator(args: string[]): string[] {
  const { tokens } = parseArgs({ args, options: addFlags, strict: false, tokens: true });
  const second = tokens.filter((token) => token.kind === "positional")[1];
  const ended = tokens.some((token) => token.kind === "option-terminator" && token.index < (second?.index ?? 0));
  if (!second || ended || isAddress(second.value) || isJson(second.value) || isLine(second.value)) return args;
  return args.toSpliced(second.index, 0, "--");
}

/** Whether one argument holds a whole command line, and is not a path with spaces. */
function isLine(word: string): boolean {
  return /\s/.test(word) && !existsSync(word);
}

function pairs(flag: string, separator: string, given: string[] | undefined): Record<string, string> | undefined {
  const split = (text: string): [string, string] => {
    const at = text.indexOf(separator);
    if (at < 1) throw new UsageError("cli.bad_pair", { flag, separator });
    return [text.slice(0, at).trim(), text.slice(at + 1).trimStart()];
  };
  return given && Object.fromEntries(given.map(split));
}

/** A server starts in whichever project is open. With `pinned`, one with a relative path gets this folder as its cwd. */
function entryOf([first = "", ...args]: string[], extras: Entries, pinned: boolean): unknown {
  const whole = args.length === 0 && (isAddress(first) || isLine(first));
  const { url, command = first, args: words } = whole ? serverEntry.parse(first) : { url: undefined, args };
  const misplaced = (url ? ["env"] : ["headers", "bearerTokenEnv"]).find((key) => key in extras);
  if (misplaced) throw new UsageError(url ? "cli.env_needs_command" : "cli.header_needs_url");
  if (!url && isAddress(command)) throw new Misuse("cli.url_with_arguments");
  const plain = Object.keys(extras).length === 0;
  if (url) return plain ? url : { url, ...extras };
  const line = [command, ...words];
  const local = pinned && line.some((word) => /[./\\]/.test(word) && !isAbsolute(word) && existsSync(word));
  if (plain && !local && (whole || line.every((word) => /^[^\s"']+$/.test(word))))
    return whole ? first : line.join(" ");
  return { command, args: words, ...(local && { cwd: process.cwd() }), ...extras };
}

async function entriesFrom(from: string, name: string | undefined): Promise<Entries> {
  const all =
    from === "-" ? pastedServers(decodeText(await buffer(process.stdin)), "stdin", name) : readPastedFile(from, name);
  return name ? pick(all, name) : all;
}

/** The entry called `name`. Where there is only one entry, it is renamed to that. */
function pick(entries: Entries, name: string): Entries {
  const [only, ...others] = Object.values(entries);
  const entry = others.length === 0 ? only : Object.hasOwn(entries, name) && entries[name];
  if (!entry) throw new UsageError("cli.no_such_entry", { name, names: Object.keys(entries) });
  return { [name]: entry };
}

function keysIn(document: Document, name: string): unknown[] {
  const servers = document.get("mcpServers");
  const keys = isMap(servers) ? servers.items.map(({ key }) => (isScalar(key) ? key.value : key)) : [];
  return keys.filter((key) => serverName(String(key)) === serverName(name));
}

/** Edits a config file. A project that was trusted stays so, since the user made this change. */
async function edit(file: string, change: (document: Document) => void): Promise<void> {
  const wasTrusted = file === realPath(absolutePath(".", CONFIG_FILE)) && !(await loadSetup()).untrusted;
  editConfig(homeFolder(), file, change);
  if (!wasTrusted) return;
  const { home, project, untrusted } = await loadSetup();
  if (untrusted) trust(home, project, untrusted);
}

function fileFor(values: { config?: string; project?: boolean }): string {
  return realPath(absolutePath(".", values.config ?? (values.project ? CONFIG_FILE : join(homeFolder(), CONFIG_FILE))));
}

function put(document: Document, name: string, entry: unknown): void {
  const section = document.get("mcpServers", true);
  if (!isMap(section) || section.items.length === 0) {
    // An empty section may still carry comments.
    const { comment, commentBefore } =
      isScalar(section) || isMap(section) ? section : ({} as Record<string, undefined>);
    const kept = [commentBefore, comment].filter(Boolean).join("\n") || undefined;
    document.set("mcpServers", Object.assign(document.createNode({}), { flow: false, commentBefore: kept }));
  }
  document.setIn(["mcpServers", keysIn(document, name)[0] ?? name], document.createNode(entry));
}

async function add({ values, positionals }: Input<typeof addFlags>): Promise<number> {
  const [name, ...words] = positionals;
  const given = {
    env: pairs("env", "=", values.env),
    headers: pairs("header", ":", values.header),
    bearerTokenEnv: values["bearer-token-env"],
  };
  const extras = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const json = positionals.length <= 2 ? positionals.find(isJson) : undefined;
  if ((values.from || json) && Object.keys(extras).length > 0) throw new UsageError("cli.pasted_with_settings");

  let entries: Entries;
  if (values.from && words.length === 0) entries = await entriesFrom(values.from, name);
  else if (json && json === name) entries = pastedServers(json, onStderr("config.pasted_entry"));
  else if (json && name) entries = pick(pastedServers(json, onStderr("config.pasted_entry"), name), name);
  else if (name && words[0]?.trim() && !values.from) entries = { [name]: entryOf(words, extras, !values.project) };
  else throw new Misuse("cli.add_what");
  if (Object.keys(entries).length === 0) throw new UsageError("cli.no_servers");

  const file = fileFor(values);
  await edit(file, (document) => {
    for (const [key, entry] of Object.entries(entries)) {
      checkEntry(entry, key);
      if (keysIn(document, key).length > 0 && !values.replace) {
        throw new UsageError("cli.server_exists", { file, name: serverName(key) });
      }
      put(document, serverName(key), entry);
    }
  });
  print(sentence("cli.servers_added", { names: Object.keys(entries).map(serverName), file }));
  return EXIT.done;
}

async function remove({ values, positionals: [name = ""] }: Input<typeof removeFlags>): Promise<number> {
  const files = values.config || values.project ? [fileFor(values)] : [fileFor({ project: true }), fileFor({})];
  const file = files.find((path) => existsSync(path) && keysIn(readYamlFile(path).document, name).length > 0);
  if (!file) {
    if (isBuiltIn(name)) throw new Failure("cli.remove_built_in", { name });
    throw new Failure("cli.server_not_in_files", { name, files, hasSharedFile: existsSync(".mcp.json") });
  }
  await edit(file, (document) => {
    for (const key of keysIn(document, name)) document.deleteIn(["mcpServers", key]);
  });
  print(sentence("cli.server_removed", { name: serverName(name), file }));
  return EXIT.done;
}
