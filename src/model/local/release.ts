// llama.cpp's own release archives. Each holds a library for every generation of CPU, and loads the best at start.
import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { childEnvironment } from "../../config/child-environment.ts";
import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import { ensureFolder } from "../../platform/home.ts";
import { whereIs } from "../../platform/programs.ts";
import { rename } from "../../platform/rename.ts";
import { oneLine } from "../../platform/text.ts";
import { type Checksum, download, type Transfer, withDownloadLock } from "./download.ts";

export interface Archive extends Checksum {
  file: string;
}

/** The build of llama.cpp's stable release v0.5.0. The hashes are fixed here, so that a mirror need not be trusted. */
const TAG = "b11146";
const ARCHIVES: Record<string, Archive> = {
  "linux-x64": {
    file: `llama-${TAG}-bin-ubuntu-x64.tar.gz`,
    sha256: "c150306eb16b5ab696f76a8bdf810c35fd98a24e82158742e6fa28f420ff8410",
    size: 16_998_357,
  },
  "linux-arm64": {
    file: `llama-${TAG}-bin-ubuntu-arm64.tar.gz`,
    sha256: "4aeda6fe68831547e49b7fa87607383ca5352b3d72ca5f70d52ed265f58c131f",
    size: 13_598_346,
  },
  "win32-x64": {
    file: `llama-${TAG}-bin-win-cpu-x64.zip`,
    sha256: "14cf1303ca9ac3abd94816850532f9f9a69ac66fbaca3776fc6f9061c2fac1d1",
  },
};

export const THIS_MACHINES_ARCHIVE: Archive | undefined = ARCHIVES[`${process.platform}-${process.arch}`];

export const releaseFolder = (home: string): string => join(home, "llama.cpp", "bin");

export function archiveUrl({ file }: Archive): string {
  const releases = process.env.DESKHAND_LLAMA_MIRROR || "https://github.com/ggml-org/llama.cpp/releases/download";
  return `${releases.replace(/\/+$/, "")}/${TAG}/${file}`;
}

/** Puts the archive's programs in the home folder, but only once its llama-server has been seen to run. */
export async function installRelease(
  archive: Archive,
  { home, config }: Pick<Setup, "home" | "config">,
  transfer: Transfer,
): Promise<void> {
  const folder = join(home, "llama.cpp");
  const path = join(folder, archive.file);
  const staging = join(folder, "unpacking");
  const remove = (target: string) => rmSync(target, { recursive: true, force: true });
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(program, args, { env: childEnvironment(config), signal: transfer.signal, windowsHide: true });

  await withDownloadLock(folder, "llama.cpp", async () => {
    try {
      await download(archiveUrl(archive), path, archive, transfer);
      transfer.emit({ type: "progress", label: sentence("model.unpacking", { name: archive.file }) });
      remove(staging);
      ensureFolder(staging);
      if (archive.file.endsWith(".zip")) await unzip(path, staging);
      else await run(whereIs("tar") ?? "tar", "-xzf", path, "-C", staging, "--strip-components=1", "--no-same-owner");
      await run(join(staging, "llama-server"), "--version").catch((error) => {
        throw new Failure("model.llama_cannot_run", { said: oneLine(error.stderr || messageOf(error), 500) });
      });
      remove(releaseFolder(home));
      rename(staging, releaseFolder(home));
    } catch (error) {
      transfer.signal.throwIfAborted();
      throw new Failure("model.llama_not_installed", { cause: error as Error });
    } finally {
      remove(staging);
      remove(path);
    }
  });
}

/** The Windows archive has no folders. */
async function unzip(path: string, folder: string): Promise<void> {
  const { unzipSync } = await import("fflate");
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(path)))) {
    if (!name.endsWith("/")) writeFileSync(join(folder, basename(name)), bytes, { mode: 0o755 });
  }
}
