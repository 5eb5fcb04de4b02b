// The folder for unpacked binaries and compiled code. What is in it gets executed, so nobody else may write there.
import fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { homeFolder } from "../../src/platform/home-folder.ts";
import { rename } from "../../src/platform/rename.ts";
import { index } from "./embedded.ts";

const KEEP_OLD_BUILDS_MS = 7 * 24 * 3600 * 1000;
let chosen: string | undefined;

export function cacheFolder(): string {
  if (chosen) return chosen;
  const reasons: string[] = [];
  for (const candidate of process.platform === "win32" ? windowsCandidates() : linuxCandidates()) {
    try {
      chosen = prepare(candidate);
      return chosen;
    } catch (error) {
      reasons.push((error as Error).message);
    }
  }
  throw new Error(
    `There is no private folder to unpack into (${reasons.join("; ")}). ` +
      "Set DESKHAND_HOME to a folder of your own, or use the folder build.",
  );
}

function* linuxCandidates(): Iterable<string> {
  yield join(homeFolder(), "cache");
  yield join(process.getBuiltinModule("node:os").tmpdir(), `deskhand-${process.getuid?.()}`);
}

// Windows keeps a profile private. Whoever can write beside a portable executable could replace that as well.
function* windowsCandidates(): Iterable<string> {
  const home = homeFolder();
  const profile = process.getBuiltinModule("node:os").homedir();
  const inProfile = !/^(\.\.|[a-z]:|\\\\)/i.test(relative(profile, home));
  if (inProfile || dirname(home) === dirname(process.execPath)) yield join(home, "cache");
  yield join(process.env.LOCALAPPDATA ?? join(profile, "AppData", "Local"), "Deskhand", "cache");
}

function prepare(root: string): string {
  fs.mkdirSync(root, { recursive: true, mode: 0o700 });
  if (process.getuid) {
    const status = fs.lstatSync(root);
    if (!status.isDirectory() || status.uid !== process.getuid() || status.mode & 0o022) {
      throw new Error(`others can write to ${root}`);
    }
  }
  const folder = join(root, index.id);
  if (fs.mkdirSync(folder, { recursive: true, mode: 0o700 })) removeOldBuilds(root);
  fs.accessSync(folder, fs.constants.W_OK);
  return folder;
}

function removeOldBuilds(root: string): void {
  for (const name of fs.readdirSync(root).filter((name) => /^build-[0-9a-f]{16}$/.test(name))) {
    try {
      const folder = join(root, name);
      if (Date.now() - fs.statSync(folder).mtimeMs > KEEP_OLD_BUILDS_MS) fs.rmSync(folder, { recursive: true });
    } catch {
      // Still running, or another copy removed it first.
    }
  }
}

/** Readers see the old file or the whole new one, however many processes and threads write it at once. */
export function replaceFile(path: string, bytes: Uint8Array): void {
  const temporary = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    fs.writeFileSync(temporary, bytes, { mode: 0o700, flag: "wx" });
    rename(temporary, path);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

export function checksum(bytes: Uint8Array, previous = 0): number {
  return process.getBuiltinModule("node:zlib").crc32(bytes, previous);
}
