import { type Entry, type Index, packOf } from "./layout.ts";
import { store } from "./store.ts";

export const index: Index = JSON.parse(store.index());

export function entryOf(name: string): Entry {
  const entry = Object.hasOwn(index.files, name) && index.files[name];
  if (!entry) throw Object.assign(new Error(`${name} is not part of this build.`), { code: "ENOENT" });
  return entry;
}

/** A file's bytes, which the caller must not change. */
export function view(name: string): Buffer {
  const [offset, stored, size] = entryOf(name);
  const pack = packOf(stored, size);
  const bytes = store.bytes(pack, offset, stored);
  if (pack === "plain") return bytes;
  return process.getBuiltinModule("node:zlib").brotliDecompressSync(bytes, { chunkSize: size + 1 });
}
