import { getAsset, getRawAsset } from "node:sea";
import { type Entry, type Index, type Pack, packOf } from "./layout.ts";

export const index: Index = JSON.parse(getAsset("index", "utf8"));
// Views of the mapped executable: only the pages that are read take memory. Writing to one would crash.
const packs: Partial<Record<Pack, ArrayBuffer>> = {};

export function entryOf(name: string): Entry {
  const entry = Object.hasOwn(index.files, name) && index.files[name];
  if (!entry) throw Object.assign(new Error(`${name} is not part of this build.`), { code: "ENOENT" });
  return entry;
}

/** A file's bytes, which the caller must not change. */
export function view(name: string): Buffer {
  const [offset, stored, size] = entryOf(name);
  const pack = packOf(stored, size);
  packs[pack] ??= getRawAsset(pack);
  const bytes = Buffer.from(packs[pack], offset, stored);
  if (pack === "plain") return bytes;
  return process.getBuiltinModule("node:zlib").brotliDecompressSync(bytes, { chunkSize: size + 1 });
}
