import { basename } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { sentence } from "../../src/messages/index.ts";
import { codeOf, messageOf } from "../../src/platform/errors.ts";
import { extract } from "./extract.ts";
import { type Problem, Scan } from "./folders.ts";
import type { Watcher } from "./sections.ts";
import type { Extracted, Store } from "./store.ts";

/** How often a long index is saved and reported. An interrupted one goes on from there. */
const BATCH_MS = 500;

export interface Shelf {
  folders: string[];
  admits(path: string): boolean;
  /** It differs whenever `folders` or `admits` does. */
  key: string;
}

export interface Contents {
  files: ReadonlyMap<string, string>;
  problems: Problem[];
}

/** Keeps a store in step with the folders. */
export class Library {
  readonly store: Store;
  #last: { scan: Scan; key: string; revision: unknown; contents: Contents } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(store: Store) {
    this.store = store;
  }

  /** One at a time, so that two searches do not index the same files. */
  refresh(shelf: Shelf, watcher: Watcher): Promise<Contents> {
    const refreshed = this.#queue.then(() => this.#refresh(shelf, watcher));
    this.#queue = refreshed.catch(() => {});
    return refreshed;
  }

  close(): void {
    this.#last?.scan.close();
    this.store.close();
  }

  async #refresh({ folders, admits, key }: Shelf, watcher: Watcher): Promise<Contents> {
    // A change made just before the call may still be waiting in the event loop.
    await nextTurn();
    const last = this.#last;
    const revision = this.store.revision();
    const reported = last?.scan.current && last.key === key && last.revision === revision && last.scan.catchUp();
    const reused = reported && last.scan.current;
    if (reused && reported.length === 0) return last.contents;
    if (!reused) last?.scan.close();
    const scan = reused ? last.scan : new Scan(folders, admits);
    try {
      const stored = reused ? undefined : this.store.stamps();
      const paths = stored ? [...new Set([...stored.keys(), ...scan.files.keys()])] : reported || [];
      this.store.remove(paths.filter((path) => !scan.files.has(path)));
      const changed = paths.filter((path) => scan.files.has(path) && scan.files.get(path) !== stored?.get(path));
      await index(
        this.store,
        changed.map((path) => [path, scan.files.get(path) ?? ""]),
        watcher,
      );
    } catch (error) {
      scan.close();
      throw error;
    }
    const problems = [...scan.problems, ...this.store.problems().filter(({ path }) => scan.files.has(path))];
    this.#last = { scan, key, revision, contents: { files: scan.files, problems } };
    return this.#last.contents;
  }
}

async function index(store: Store, changed: [string, string][], { signal, progress }: Watcher): Promise<void> {
  const batch: Extracted[] = [];
  let due = 0;
  for (const [done, [path, stamp]] of changed.entries()) {
    const report = (detail?: string): void => {
      if (Date.now() < due) return;
      if (batch.length > 0) store.put(batch.splice(0));
      progress(sentence("docs.indexing", { number: done + 1, count: changed.length, name: basename(path), detail }));
      due = Date.now() + BATCH_MS;
    };
    report();
    await nextTurn();
    try {
      batch.push({ path, stamp, sections: await extract(path, { signal, progress: report }) });
    } catch (error) {
      // A system error, such as another program's lock, may pass, so that file is tried again at the next scan.
      batch.push({ path, stamp: codeOf(error) ? "" : stamp, sections: [], problem: messageOf(error) });
    }
    signal.throwIfAborted();
  }
  if (batch.length > 0) store.put(batch);
}
