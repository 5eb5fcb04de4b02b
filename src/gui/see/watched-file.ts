import { statSync } from "node:fs";
import { codeOf, unlessMissing } from "../../platform/errors.ts";
import { readText } from "../../platform/text.ts";
import { type Remark, remark } from "../remark.ts";

const MAX_BYTES = 64e6;
/** FAT counts time in steps of two seconds, so a younger file can change and keep its stamp. */
const STAMP_MS = 2000;

export interface FileState {
  /** Changes when the file is written. A file that is not there has none. */
  stamp?: string;
  text?: string;
  /** Why nothing can be told for now. */
  problem?: Remark;
}

/**
 * A file that a program is about to write. On Windows a program that saves may keep readers out, and a reader
 * makes such a save fail. So a refused read is reported and not thrown,
 * and an unchanged file is not opened again.
 */
export class WatchedFile {
  readonly path: string;
  #known: { version: string; text: string } | undefined;

  constructor(path: string) {
    this.path = path;
  }

  look({ read }: { read: boolean }): FileState {
    let stamp: string | undefined;
    try {
      const stats = unlessMissing(() => statSync(this.path));
      if (!stats) return {};
      stamp = [stats.ino, stats.size, stats.mtimeMs].join();
      if (!read) return { stamp };
      if (!stats.isFile() || stats.size > MAX_BYTES)
        return { stamp, problem: remark("gui.file_too_large", { path: this.path, megabytes: MAX_BYTES / 1e6 }) };
      // A copied file keeps the mtime of its source, but gets a new ctime.
      const version = `${stamp},${stats.ctimeMs}`;
      if (this.#known?.version === version) return { stamp, text: this.#known.text };
      const isSettled = Date.now() - stats.mtimeMs > STAMP_MS;
      const text = readText(this.path);
      this.#known = isSettled ? { version, text } : undefined;
      return { stamp, text };
    } catch (error) {
      if (codeOf(error) === undefined) throw error;
      const { path } = this;
      const problem =
        codeOf(error) === "EBUSY"
          ? remark("gui.file_held", { path })
          : remark("gui.file_unreadable", { path, cause: error as Error });
      return { stamp, problem };
    }
  }
}
