import fs from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder, checksum, replaceFile } from "./cache.ts";
import { entryOf, index, view } from "./embedded.ts";
import { store } from "./store.ts";

const checked = new Set<string>();

/** Gives the path of a file or folder of this build, after putting it on disk if it is missing or damaged. */
export function unpack(name: string): string {
  if (index.beside) {
    const path = besidePath(name);
    if (fs.existsSync(path)) return path;
    if (name.startsWith("node_modules/")) throw new Error(`${path} is missing. Copy the whole Deskhand folder again.`);
  }
  if (checked.has(name) && fs.existsSync(join(cacheFolder(), name))) return join(cacheFolder(), name);
  const below = Object.keys(index.files).filter((file) => file.startsWith(`${name}/`));
  if (store.installed && below.length === 0 && !(name in index.files)) return installedPath(name, store.installed);
  for (const file of below.length > 0 ? below : [name]) restore(file);
  checked.add(name);
  return join(cacheFolder(), name);
}

function installedPath(name: string, { resolve }: NodeJS.Require): string {
  const file = name.replace(/^node_modules\//, "");
  const found = resolve
    .paths(file)
    ?.map((folder) => join(folder, file))
    .find(fs.existsSync);
  if (!found) throw new Error(`${file} is missing. Install Deskhand again without --omit=optional.`);
  return found;
}

export function besidePath(name: string): string {
  return join(dirname(process.execPath), index.beside ?? "", name);
}

function restore(name: string): void {
  const path = join(cacheFolder(), name);
  const [, , size, crc] = entryOf(name);
  if (isIntact(path, size, crc)) return;
  try {
    replaceFile(path, view(name));
  } catch (error) {
    // Windows will not replace a file that another copy has just unpacked and loaded.
    if (isIntact(path, size, crc)) return;
    throw new Error(`Cannot unpack ${path} (${(error as Error).message}). Free some space, or use the folder build.`);
  }
}

function isIntact(path: string, size: number, crc: number): boolean {
  let file: number | undefined;
  try {
    file = fs.openSync(path, "r");
    const status = fs.fstatSync(file);
    if (status.size !== size || (process.platform !== "win32" && !(status.mode & 0o100))) return false;
    const buffer = Buffer.allocUnsafe(Math.min(size, 1 << 18));
    let sum = 0;
    for (let read = fs.readSync(file, buffer); read > 0; read = fs.readSync(file, buffer)) {
      sum = checksum(buffer.subarray(0, read), sum);
    }
    return sum === crc;
  } catch {
    return false;
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
}
