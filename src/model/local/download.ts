import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { sentence } from "../../messages/index.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import { ensureFolder } from "../../platform/home.ts";
import { tryLock } from "../../platform/lock.ts";
import { createFetch, type NetworkConfig } from "../../platform/network.ts";
import { rename } from "../../platform/rename.ts";
import type { ModelEvent } from "../types.ts";

const IDLE_SECONDS = 120;
const PROGRESS_MILLISECONDS = 250;

/** How a download reaches the network, shows its progress and is stopped. */
export interface Transfer {
  fetch: typeof fetch;
  emit(event: ModelEvent): void;
  signal: AbortSignal;
}

export interface Checksum {
  sha256: string;
  size?: number;
}

export function createTransfer(network: NetworkConfig, emit: Transfer["emit"], signal: AbortSignal): Transfer {
  return { fetch: createFetch(network, IDLE_SECONDS), emit, signal };
}

/** Runs `work` while no other Deskhand downloads into the folder. */
export async function withDownloadLock<T>(folder: string, name: string, work: () => Promise<T>): Promise<T> {
  const release = tryLock(join(ensureFolder(folder), "download.lock"));
  if (!release) throw new Failure("model.download_running", { name });
  return work().finally(release);
}

export async function get(url: string, { fetch, signal }: Transfer, headers = {}): Promise<Response> {
  const response = await fetch(url, { signal, headers }).catch((error) => {
    signal.throwIfAborted();
    throw new Failure("model.download_unreachable", {
      address: URL.parse(url)?.origin ?? url,
      cause: messageOf(error),
    });
  });
  if (!response.ok) throw new Failure("model.download_refused", { url, status: response.status });
  return response;
}

/** A download that breaks off goes on from where it was the next time. */
export async function download(
  url: string,
  path: string,
  expected: Checksum | undefined,
  transfer: Transfer,
): Promise<void> {
  const partial = `${path}.part`;
  let done = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  if (done < (expected?.size ?? Number.POSITIVE_INFINITY)) {
    const response = await get(url, transfer, done > 0 ? { range: `bytes=${done}-` } : {});
    if (response.status !== 206) done = 0;
    const total = expected?.size ?? done + Number(response.headers.get("content-length"));
    const file = createWriteStream(partial, { flags: done > 0 ? "a" : "w" });
    async function* counted(): AsyncGenerator<Uint8Array> {
      let shown = 0;
      for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
        done += chunk.length;
        if (done === total || Date.now() - shown > PROGRESS_MILLISECONDS) {
          shown = Date.now();
          transfer.emit({
            type: "progress",
            label: sentence("model.downloading", { name: basename(path) }),
            done,
            total,
          });
        }
        yield chunk;
      }
    }
    await pipeline(counted, file).catch((error) => {
      transfer.signal.throwIfAborted();
      throw new Failure("model.download_broke", { cause: messageOf(error) });
    });
  }
  if (expected && (await sha256(partial)) !== expected.sha256) {
    rmSync(partial);
    throw new Failure("model.download_damaged", { name: basename(path) });
  }
  rename(partial, path);
}

async function sha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}
