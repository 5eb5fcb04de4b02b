import { type FSWatcher, lstatSync, readdirSync, realpathSync, statSync, watch } from "node:fs";
import { basename, join, sep } from "node:path";
import { codeOf, messageOf, unlessMissing } from "../../src/platform/errors.ts";
import { isDocument } from "./extract.ts";

/** A scan is made again after this long, because some network drives report no changes. */
const TRUSTED_MS = 5 * 60_000;
const MAX_REPORTED = 500;
/** Hidden files, packages, and the lock file that Word keeps beside an open document. */
const IGNORED = /^(\.|~\$|node_modules$)/;
/** Windows watches a tree with one handle. On Linux Node would watch each file, so each folder is watched instead. */
const WATCH_TREES = process.platform !== "linux";

export interface Problem {
  path: string;
  problem: string;
}

export function stampOf(stats: { size: number; mtimeMs: number; ctimeMs: number }): string {
  return `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** The documents in some folders at one moment. It watches them, so that most searches need not look at every file. */
export class Scan {
  /** Real path to a stamp that changes with the file. */
  readonly files = new Map<string, string>();
  readonly problems: Problem[] = [];
  readonly #watchers: FSWatcher[] = [];
  readonly #visited = new Set<string>();
  readonly #links = new Set<string>();
  readonly #reported = new Set<string>();
  readonly #admits: (path: string) => boolean;
  #validUntil = Date.now() + TRUSTED_MS;

  constructor(folders: string[], admits: (path: string) => boolean) {
    this.#admits = admits;
    for (const folder of folders) this.#visit(folder, true);
  }

  get current(): boolean {
    return Date.now() < this.#validUntil;
  }

  /** Applies the reported changes, and returns their paths. A change to a folder or a link makes the scan stale. */
  catchUp(): string[] {
    const paths = [...this.#reported];
    this.#reported.clear();
    for (const path of paths) {
      const stats = unlessMissing(() => lstatSync(path));
      this.files.delete(path);
      if (stats?.isFile()) this.#visit(path, false);
      else if (stats || this.#visited.has(path) || this.#links.has(path)) this.close();
    }
    return paths;
  }

  close(): void {
    this.#validUntil = 0;
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  /** `linked` is set where the path may not be the real one, or lies outside the trees already watched. */
  #visit(given: string, linked: boolean): void {
    try {
      const path = linked ? realpathSync.native(given) : given;
      if (!this.#admits(path)) return;
      const stats = statSync(path);
      if (stats.isDirectory()) this.#list(path, linked);
      else if (stats.isFile() && isDocument(path)) {
        if (linked) this.#watch(path);
        this.files.set(path, stampOf(stats));
      }
    } catch (error) {
      this.problems.push({ path: given, problem: codeOf(error) === "ENOENT" ? "it does not exist" : messageOf(error) });
      this.close();
    }
  }

  #list(folder: string, linked: boolean): void {
    if (this.#visited.has(folder)) return;
    this.#visited.add(folder);
    if (linked || !WATCH_TREES) this.#watch(folder);
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const link = entry.isSymbolicLink();
      if (IGNORED.test(entry.name) || !(link || entry.isDirectory() || isDocument(entry.name))) continue;
      if (link) this.#links.add(prefix + entry.name);
      this.#visit(prefix + entry.name, link);
    }
  }

  #watch(path: string): void {
    if (!this.current) return;
    const close = () => this.close();
    const report = (event: string, name: string | null): void => {
      // Scan again if the watched path itself changed, or after so many events that the system may have dropped some.
      if (!name || name === basename(path) || this.#reported.size > MAX_REPORTED) close();
      else if (name.split(sep).some((part) => IGNORED.test(part))) return;
      else if (event === "rename" || isDocument(name)) this.#reported.add(join(path, name));
    };
    try {
      this.#watchers.push(watch(path, { persistent: false, recursive: WATCH_TREES }, report).on("error", close));
    } catch {
      close();
    }
  }
}
