// The first code of a build and of each of its threads. It loads the program's pieces as they are imported.

import fs from "node:fs";
import { Script } from "node:vm";
import { FOR_AGENT_VARIABLE } from "../../src/mcp/extension.ts";
import type { Packaged } from "../../src/platform/packaged.ts";
import { type CodeCache, openCodeCache } from "./code-cache.ts";
import { index, view } from "./embedded.ts";
import { store } from "./store.ts";
import { besidePath, unpack } from "./unpack.ts";
import { mendWineStreams } from "./wine.ts";

declare const deskhandThread: string | undefined;

/** Less code than this is compiled sooner than a cache is opened, so `--version` and `--help` touch no folder. */
const WORTH_A_CACHE = 48_000;

const thread = typeof deskhandThread === "string" ? deskhandThread : undefined;
const modules = new Map<string, { exports: unknown }>();
let loadedBytes = 0;
let cache: CodeCache | undefined;

function role(): string {
  const [command, server] = process.argv.slice(2);
  if (thread) return thread;
  if (command === "--library") return "library";
  if (command === "serve" && `mcp-servers/${server}/index.ts` in index.entries)
    return `serve ${server}${process.env[FOR_AGENT_VARIABLE] ? " to agent" : ""}`;
  return command && `src/cli/${command}.ts` in index.entries ? command : "session";
}

function load(specifier: string): unknown {
  if (!specifier.startsWith("./")) return process.getBuiltinModule(specifier) ?? fromNpm(specifier);
  const piece = specifier.slice(2);
  let module = modules.get(piece);
  if (module) return module.exports;
  module = { exports: {} };
  modules.set(piece, module);
  const source = view(`code/${piece}`).toString("latin1");
  loadedBytes += source.length;
  if (loadedBytes > WORTH_A_CACHE) cache ??= openCodeCache(role());
  const script = new Script(source, { filename: piece, cachedData: cache?.get(piece) });
  cache?.keep(piece, script);
  try {
    script.runInThisContext()(module, load);
  } catch (error) {
    modules.delete(piece);
    throw error;
  }
  return module.exports;
}

/** Libraries also try for packages that they can do without, and must not find those of the user's project. */
function fromNpm(specifier: string): unknown {
  if (store.installed && specifier === "sharp") return store.installed(specifier);
  throw Object.assign(new Error(`Cannot find module '${specifier}'`), { code: "MODULE_NOT_FOUND" });
}

const deskhandPackage: Packaged = {
  names: () => Object.keys(index.files),
  read: (name) =>
    index.beside && !(name in index.files) ? fs.readFileSync(besidePath(name)) : Buffer.from(view(name)),
  unpack,
  script: store.script,
  startWorker(module, options) {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const source = `globalThis.deskhandThread=${JSON.stringify(module)};${store.loader()}`;
    return new Worker(source, { ...options, eval: true });
  },
};

Object.assign(globalThis, { deskhandPackage });
if (process.platform === "win32" && process.env.WINEPREFIX && !thread) mendWineStreams();
load(`./${index.entries[thread ?? "src/main.ts"]}`);
