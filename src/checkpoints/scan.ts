// Looks at every file of the project, and reads only those whose size or times differ from the last look.
import { lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { codeOf, Failure } from "../platform/errors.ts";
import { readRegularFile } from "../platform/regular-file.ts";
import { readText } from "../platform/text.ts";
import { IGNORE_FILE, IgnoreRules, isMadeByTools } from "./ignored.ts";
import type { Mirror } from "./mirror.ts";
import { hashOf, MAX_COPY_BYTES, type State, standInHash } from "./state.ts";

const MAX_ENTRIES = 300_000;
const BUSY_MS = 30;
const QUIETLY = { throwIfNoEntry: false } as const;

/** Lists are used, because a large project has one for each file, in memory and as JSON. */
export type Entry = [
  name: string,
  mode: number,
  /** A file's hash, or a link's target. A file of which no copy is kept has `NO_COPY` before its hash. */
  content: string,
  size: number,
  modified: number,
  /** 0 where the file could change again without a change to its times. */
  changed: number,
  inode: number,
];

export interface Listing {
  /** The folder's own times and the rules for it. While they stay, so do the names in it. */
  stamp: string;
  entries: Entry[];
  /** The files here that the rules leave out. */
  ignored?: string[];
}

/** By the folder's path from the project, which ends in a slash. The project itself is "". */
export type Snapshot = Map<string, Listing>;

const NO_COPY = "!";
const TYPE = { mask: 0o170000, folder: 0o040000, link: 0o120000 };

export const isFolder = ([, mode]: Entry): boolean => (mode & TYPE.mask) === TYPE.folder;
const isLink = ([, mode]: Entry): boolean => (mode & TYPE.mask) === TYPE.link;
export const isCopied = (entry: Entry): boolean => !isFolder(entry) && !isLink(entry) && !entry[2].startsWith(NO_COPY);

export function stateOfEntry(entry: Entry): State {
  const [, mode, content] = entry;
  if (isFolder(entry)) return { kind: "folder", mode };
  return isLink(entry) ? { kind: "link", target: content } : { kind: "file", hash: content.replace(NO_COPY, ""), mode };
}

export interface ScanOptions {
  project: string;
  /** A folder in the project that is left out: Deskhand's own. */
  skipped?: string;
  mirror: Mirror;
  earlier: Snapshot;
  /** The most bytes of content that are copied. */
  room: number;
  /**
   * The rules of each folder, which a scan fills in where it finds none. A command that edits .gitignore must not make
   * an old file look new, so the scan after it gets those of the scan before.
   */
  rules: Map<string, IgnoreRules>;
  signal?: AbortSignal;
}

export class Scan {
  readonly snapshot: Snapshot = new Map();
  /** The bytes of all files that have a copy. */
  copied = 0;
  readonly #options: ScanOptions;
  #count = 0;

  constructor(options: ScanOptions) {
    this.#options = options;
  }

  async run(): Promise<void> {
    const { project, mirror, earlier, signal } = this.#options;
    const waiting: [folder: string, above: IgnoreRules][] = [["", IgnoreRules.ofProject(project)]];
    let rested = performance.now();
    for (const [folder, above] of waiting) {
      const { listing, rules } = this.#list(folder, above);
      this.snapshot.set(folder, listing);
      if (listing !== earlier.get(folder)) mirror.setListing(folder, listing);
      for (const entry of listing.entries) if (isFolder(entry)) waiting.push([`${folder}${entry[0]}/`, rules]);
      if (performance.now() - rested < BUSY_MS) continue;
      await letOthersRun();
      signal?.throwIfAborted();
      rested = performance.now();
    }
    for (const folder of earlier.keys()) if (!this.snapshot.has(folder)) mirror.setListing(folder);
    mirror.flush();
  }

  /** Gives the earlier listing itself where nothing in it has changed. */
  #list(folder: string, above: IgnoreRules): { listing: Listing; rules: IgnoreRules } {
    const path = `${this.#options.project}/${folder}`;
    const earlier = this.#options.earlier.get(folder);
    const stats = orNothing(() => lstatSync(path));
    const times = stats ? `${stats.ino} ${stats.mtimeMs} ${settled(stats)}` : "";
    const hasSameNames = earlier?.stamp.startsWith(`${times} `) && !times.endsWith(" 0");
    const mayHaveRules = !hasSameNames || earlier?.stamp.endsWith("+");
    const own =
      mayHaveRules && lstatOrNothing(path + IGNORE_FILE)?.isFile()
        ? orNothing(() => readText(path + IGNORE_FILE))
        : undefined;
    const rules = this.#options.rules.get(folder) ?? (own === undefined ? above : new IgnoreRules(own, folder, above));
    this.#options.rules.set(folder, rules);
    const stamp = `${times} ${rules.key}${own === undefined ? "" : "+"}`;

    const old = earlier?.entries ?? [];
    const { entries: candidates, ignored } =
      hasSameNames && earlier?.stamp === stamp ? earlier : this.#candidates(folder, rules, old);
    this.#count += candidates.length;
    if (this.#count > MAX_ENTRIES) throw new Failure("checkpoints.too_many_files", { limit: MAX_ENTRIES });
    const entries: Entry[] = [];
    let isSame =
      earlier?.stamp === stamp && candidates.length === old.length && String(ignored) === String(earlier.ignored);
    for (const candidate of candidates) {
      const entry = this.#look(path + candidate[0], candidate);
      isSame &&= entry === old[entries.length];
      if (!entry) continue;
      entries.push(entry);
      if (isCopied(entry)) this.copied += entry[3];
    }
    return { listing: isSame && earlier ? earlier : { stamp, entries, ignored }, rules };
  }

  /** What is known of each name that is not ignored. A folder that cannot be listed is taken to be as it was. */
  #candidates(folder: string, rules: IgnoreRules, old: Entry[]): Omit<Listing, "stamp"> {
    const { project, skipped } = this.#options;
    const known = new Map(old.map((entry) => [entry[0], entry]));
    const found = orNothing(() => readdirSync(`${project}/${folder}`, { withFileTypes: true }));
    if (!found) return { entries: old };
    const { kept = [], out = [] } = Object.groupBy(found, (each) =>
      // A name that is not UTF-8 cannot be spelt, and so cannot be opened.
      folder + each.name === skipped ||
      each.name.includes("\uFFFD") ||
      rules.leavesOut(folder, each.name, each.isDirectory())
        ? "out"
        : "kept",
    );
    const ignored = out.filter((each) => each.isFile() && !isMadeByTools(each.name)).map(({ name }) => name);
    const entries = kept.map(({ name }): Entry => known.get(name) ?? [name, 0, "", 0, 0, 0, 0]);
    return { entries, ignored: ignored.length > 0 ? ignored : undefined };
  }

  #look(path: string, known: Entry): Entry | undefined {
    let stats: Stats | undefined;
    try {
      stats = lstatSync(path, QUIETLY);
    } catch (error) {
      return codeOf(error) === "ENOTDIR" || known[1] === 0 ? undefined : known;
    }
    if (!stats) return undefined;
    const { mode, size, mtimeMs, ctimeMs, ino } = stats;
    if (stats.isDirectory()) return mode === known[1] ? known : [known[0], mode, "", 0, 0, 0, ino];
    if (ctimeMs === known[5] && mtimeMs === known[4] && size === known[3] && ino === known[6] && mode === known[1])
      return known;
    if (!stats.isFile() && !stats.isSymbolicLink()) return undefined;
    // The time is judged before the content is read, or a write between the two would go unseen.
    const changed = settled(stats);
    const content = stats.isFile() ? this.#copy(path, stats) : orNothing(() => readlinkSync(path));
    return content === undefined ? undefined : [known[0], mode, content, size, mtimeMs, changed, ino];
  }

  #copy(path: string, stats: Stats): string {
    const { mirror, room } = this.#options;
    const bytes = stats.size <= MAX_COPY_BYTES ? orNothing(() => readRegularFile(path)) : undefined;
    if (!bytes) return NO_COPY + standInHash(stats);
    const hash = hashOf(bytes);
    // Large files must not use up the room before the source files are reached.
    if (this.copied + bytes.length > (bytes.length > 1e6 ? room / 2 : room)) return NO_COPY + hash;
    mirror.keep(hash, bytes);
    return hash;
  }
}

/** File times move in ticks, of two seconds on FAT. Within the tick of the last change, they prove nothing. */
function settled({ ctimeMs, mtimeMs }: Stats): number {
  const tick = mtimeMs % 10 === 0 && ctimeMs % 10 === 0 ? 2100 : 20;
  return Math.abs(Date.now() - ctimeMs) > tick ? ctimeMs : 0;
}

const lstatOrNothing = (path: string): Stats | undefined => orNothing(() => lstatSync(path, QUIETLY));

/** For a file that has gone, is locked, or may not be read. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === undefined && !(error instanceof Failure)) throw error;
    return undefined;
  }
}
