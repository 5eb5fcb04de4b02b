import { delimiter, dirname, join } from "node:path";
import type { ModelConfig } from "../../config/schema.ts";
import { homeFolder } from "../../platform/home.ts";
import { absolutePath } from "../../platform/paths.ts";
import { whereIs } from "../../platform/programs.ts";
import { type Archive, releaseFolder, THIS_MACHINES_ARCHIVE } from "./release.ts";

/** Apache-2.0, trained for tool calls in English and Chinese, and it answers without minutes of thinking first. */
export const DEFAULT_LOCAL_MODEL = {
  name: "unsloth/Qwen3-4B-Instruct-2507-GGUF:Q4_K_M",
  label: "Qwen3 4B Instruct",
  downloadBytes: 2.5e9,
  /** The weights and a full context. */
  memoryBytes: 5.5e9,
};

const ownFolders = (home: string): string[] => {
  const beside = dirname(process.execPath);
  return [beside, join(beside, "llama.cpp"), releaseFolder(home)];
};

/** The one beside the executable, else the one that set-up downloaded. */
export function findOwnLlamaServer(home: string): string | undefined {
  return whereIs("llama-server", ownFolders(home).join(delimiter));
}

/** As configured, else Deskhand's own, else on PATH. */
export function findLlamaServer(
  { llamaServer }: Pick<ModelConfig, "llamaServer"> = {},
  home = homeFolder(),
): string | undefined {
  // winget adds this folder to PATH only for terminals that are opened later.
  const links = process.env.LOCALAPPDATA && join(process.env.LOCALAPPDATA, "Microsoft", "WinGet", "Links");
  const path = [...ownFolders(home), process.env.PATH, links].filter(Boolean).join(delimiter);
  const name =
    llamaServer && /[\\/]/.test(llamaServer) ? absolutePath(".", llamaServer) : (llamaServer ?? "llama-server");
  return whereIs(name, path);
}

export type InstallOffer = { archive: Archive } | { command: string; args: string[] };

/** These two bring builds that also use the graphics card. conda-forge's Linux builds use neither that nor AVX. */
const PACKAGE_MANAGERS: Partial<Record<NodeJS.Platform, { command: string; args: string[] }>> = {
  win32: { command: "winget", args: ["install", "--exact", "--id", "ggml.llamacpp"] },
  darwin: { command: "brew", args: ["install", "llama.cpp"] },
};

/** The ways to get a fast llama.cpp on this machine, the best first. */
export function installOffers(): InstallOffer[] {
  const manager = PACKAGE_MANAGERS[process.platform];
  return [
    ...(manager && whereIs(manager.command) ? [manager] : []),
    ...(THIS_MACHINES_ARCHIVE ? [{ archive: THIS_MACHINES_ARCHIVE }] : []),
  ];
}
