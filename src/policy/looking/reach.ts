// Whether all that a command would read could be read with the file tools too, without a question.
import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { credentialsFile } from "../../platform/home.ts";
import { isInside, realPath } from "../../platform/paths.ts";
import { decide, hasHiddenFiles, type Policy, READER, readFilter } from "../decide.ts";
import { matchesText } from "../rules.ts";
import type { Reading } from "./options.ts";
import type { Word } from "./words.ts";

/** A larger tree is not looked through, and the command asks. */
const MAX_ENTRIES = 200_000;
/** A provider such as env:, a stream, a list, a character class, or an ending that Windows drops. */
const ODD_ON_WINDOWS = /(?<!^[a-z]):|:(?![\\/])|[,;=~[\]]|[^.\\/][. ]+([\\/]|$)|\.{3}| $/i;

export class Reach {
  readonly #policy: Policy;
  readonly #isPosix: boolean;
  readonly #mayRead: (path: string) => boolean;

  constructor(policy: Policy, isPosix: boolean) {
    this.#policy = policy;
    this.#isPosix = isPosix;
    const filters = ["list", "search"].map((tool) => readFilter(policy, { ...READER, tool }));
    this.#mayRead = (path) => filters.every((mayRead) => mayRead(path));
  }

  covers(reading: Reading, folder: string): boolean {
    const named = reading.others.filter(({ value }) => this.#isLocal(value) && existsSync(resolve(folder, value)));
    return [...reading.paths, ...named].every((word) =>
      this.#expand(word, folder, reading)?.every((path) => {
        const real = this.place(path, folder);
        return real !== undefined && this.#coversInside(real, reading);
      }),
    );
  }

  /** Where a path leads, if both its spelling and that place may be read. */
  place(path: string, folder: string): string | undefined {
    if (!this.#isLocal(path) || !this.#isFree(resolve(folder, path))) return undefined;
    // Unix follows a link before it takes the `..` after it, so the path must not be tidied first.
    const untidied = isAbsolute(path) ? path : `${folder}/${path}`;
    const real = realPath(sep === "/" ? untidied : resolve(folder, path));
    return this.#isFree(real) ? real : undefined;
  }

  #isLocal(path: string): boolean {
    return (this.#isPosix && sep === "/") || !(/^[\\/]{2}/.test(path) || ODD_ON_WINDOWS.test(path));
  }

  #isFree(path: string): boolean {
    const { verdict } = decide({ ...READER, subjects: [{ kind: "path", path }] }, this.#policy);
    return verdict === "allow" && this.#mayRead(path);
  }

  /** All that the word may stand for, erring towards more. */
  #expand({ value, isGlob }: Word, folder: string, { depth }: Reading): string[] | undefined {
    if (!this.#isPosix) {
      const path = value.replaceAll("\\", "/");
      if (/[*?]/.test(dirname(path))) return undefined;
      const isFolder = !isGlob && this.place(path, folder) && existsAsFolder(resolve(folder, path));
      // With recursion, a name that is no folder is looked for everywhere below.
      if (depth === "all" && !isFolder) return [dirname(path), ...(isGlob ? [] : [path])];
      // A wildcard also matches short names, so it may stand for any entry.
      return isGlob ? this.#matches(`${dirname(path)}/*`, folder) : [path];
    }
    if (!isGlob) return [value];
    const matches = /\[|\*\*/.test(value) ? undefined : this.#matches(value, folder);
    return matches?.some((path) => path.startsWith("-")) ? undefined : matches;
  }

  #matches(glob: string, folder: string): string[] | undefined {
    if (!/[*?]/.test(glob)) return [glob];
    const parents = this.#matches(dirname(glob), folder);
    const pattern = basename(glob).toLowerCase().replaceAll("?", "*");
    const found: string[] = [];
    for (const parent of parents ?? []) {
      const real = this.place(parent, folder);
      if (!real) return undefined;
      const withDots = this.#isPosix && pattern.startsWith(".") ? [".", ".."] : [];
      for (const name of existsAsFolder(real) ? [...withDots, ...readdirSync(real)] : []) {
        if (this.#isPosix && name.startsWith(".") && !pattern.startsWith(".")) continue;
        if (matchesText(pattern, name.toLowerCase())) found.push(parent === "." ? name : `${parent}/${name}`);
      }
    }
    return parents && found.length <= MAX_ENTRIES ? found : undefined;
  }

  #coversInside(top: string, { depth, skipsDotFiles, followsLinks }: Reading): boolean {
    if (depth === "none" || !existsAsFolder(top)) return true;
    const policy = this.#policy;
    const mayHide = hasHiddenFiles(policy) || isInside(top, credentialsFile(policy.home));
    if (!mayHide && !followsLinks && isInside(policy.project, top)) return true;
    const folders = [top];
    let count = 0;
    for (const folder of folders) {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (skipsDotFiles && entry.name.startsWith(".")) continue;
        const path = join(folder, entry.name);
        if (++count > MAX_ENTRIES || !this.#mayRead(path)) return false;
        if (followsLinks && lstatSync(path).isSymbolicLink() && (existsAsFolder(path) || !this.place(path, folder)))
          return false;
        if (depth === "all" && entry.isDirectory()) folders.push(path);
      }
    }
    return true;
  }
}

export function existsAsFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
