// Where the loader finds the build's parts: inside the executable or, in an npm install, in files beside itself.
import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { getAsset, getRawAsset } from "node:sea";
import type { Pack } from "./layout.ts";

/** The bundler sets it, and drops the other store. */
declare const FOR_NPM: boolean;

interface Store {
  index(): string;
  bytes(pack: Pack, offset: number, length: number): Buffer;
  /** Code that runs the loader in a new thread. */
  loader(): string;
  /** What Node is given to start Deskhand, where that is not the executable itself. */
  script?: string;
  /** Finds the packages that npm installs for each system, since they hold binaries. */
  installed?: NodeJS.Require;
}

function inExecutable(): Store {
  // Views of the mapped executable: only the pages that are read take memory. Writing to one would crash.
  const packs: Partial<Record<Pack, ArrayBuffer>> = {};
  return {
    index: () => getAsset("index", "utf8"),
    bytes(pack, offset, length) {
      packs[pack] ??= getRawAsset(pack);
      return Buffer.from(packs[pack], offset, length);
    },
    loader: () => getAsset("loader", "utf8"),
  };
}

function inFiles(): Store {
  // Both are opened at once, so that an upgrade cannot mix two builds in a running process.
  const open = (pack: Pack): number => fs.openSync(join(__dirname, `${pack}.pack`), "r");
  const packs = { plain: open("plain"), compressed: open("compressed") };
  return {
    index: () => fs.readFileSync(join(__dirname, "files.json"), "utf8"),
    bytes(pack, offset, length) {
      const bytes = Buffer.allocUnsafeSlow(length);
      return bytes.subarray(0, fs.readSync(packs[pack], bytes, 0, length, offset));
    },
    loader: () =>
      `process.getBuiltinModule("node:module").createRequire(process.execPath)(${JSON.stringify(__filename)})`,
    script: join(__dirname, "../bin/source.mjs"),
    installed: createRequire(__filename),
  };
}

export const store = FOR_NPM ? inFiles() : inExecutable();
