import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { childEnvironment } from "../../config/child-environment.ts";
import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { Failure, UsageError } from "../../platform/errors.ts";
import { ensureFolder } from "../../platform/home.ts";
import { absolutePath } from "../../platform/paths.ts";
import { spawnTree } from "../../platform/processes.ts";
import { readText } from "../../platform/text.ts";
import type { Endpoint } from "../endpoint.ts";
import { LOCAL_CONTEXT_TOKENS } from "../presets.ts";
import type { ModelEvent } from "../types.ts";
import { createTransfer, type Transfer } from "./download.ts";
import { hubModel } from "./hub.ts";
import { DEFAULT_LOCAL_MODEL, findLlamaServer } from "./install.ts";

export const serverLogFile = (home: string): string => join(home, "logs", "llama-server.log");

export interface LocalModel {
  endpoint: Endpoint;
  stop(): void;
}

/** Starts llama-server on loopback, behind a key of its own so that no web page can use it. */
export async function startLocalModel(
  { home, config }: Pick<Setup, "home" | "config">,
  emit: (event: ModelEvent) => void,
  signal: AbortSignal,
): Promise<LocalModel> {
  const { llamaServer } = config.model;
  const program = findLlamaServer(config.model, home);
  if (!program && llamaServer) throw new UsageError("model.llama_misconfigured", { program: llamaServer });
  if (!program) throw new UsageError("model.llama_missing");
  const transfer = createTransfer(config.network, emit, signal);
  const file = await modelFile(config.model.name ?? DEFAULT_LOCAL_MODEL.name, home, transfer);
  emit({ type: "progress", label: sentence("model.loading", { name: basename(file) }) });

  const port = await freePort();
  const apiKey = randomUUID();
  const origin = `http://127.0.0.1:${port}`;
  const context = String(config.model.contextWindow ?? LOCAL_CONTEXT_TOKENS);
  const args = ["-m", file, "--host", "127.0.0.1", "--port", String(port), "-c", context, "-np", "1", "--jinja"];
  const logFile = serverLogFile(home);
  ensureFolder(dirname(logFile));
  const log = openSync(logFile, "w");
  const { child, kill } = await spawnTree(program, [...args, ...(config.model.llamaArgs ?? [])], {
    env: { ...childEnvironment(config), LLAMA_API_KEY: apiKey },
    stdio: ["ignore", log, log],
  }).finally(() => closeSync(log));

  try {
    const get = (path: string) =>
      transfer.fetch(origin + path, { signal, headers: { authorization: `Bearer ${apiKey}` } });
    while (!(await get("/health").catch(() => undefined))?.ok) {
      if (child.exitCode !== null || child.signalCode) {
        const said = readText(logFile).trim().split("\n").slice(-10).join("\n");
        throw new Failure("model.llama_stopped", { file, said });
      }
      await sleep(100, undefined, { signal });
    }
    const props = await (await get("/props")).json();
    const served = {
      contextWindow: props.default_generation_settings?.n_ctx ?? Number(context),
      vision: config.model.vision ?? props.modalities?.vision,
    };
    const name = basename(file, ".gguf");
    return {
      endpoint: {
        ...config.model,
        ...served,
        provider: "local",
        protocol: "openai",
        name,
        baseUrl: `${origin}/v1`,
        apiKey,
      },
      stop: kill,
    };
  } catch (error) {
    kill();
    throw error;
  }
}

async function modelFile(name: string, home: string, transfer: Transfer): Promise<string> {
  if (!/\.gguf$/i.test(name)) return hubModel(name, home, transfer);
  const places = [".", join(home, "models")].map((base) => absolutePath(base, name));
  const found = places.find(existsSync);
  if (!found) throw new UsageError("model.no_file", { places: [...new Set(places)] });
  return found;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
