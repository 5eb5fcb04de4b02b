import type { Worker, WorkerOptions } from "node:worker_threads";

/** What a build's loader (build/runtime) offers. A name is a path from the project's root, with "/". */
export interface Packaged {
  names(): string[];
  read(name: string): Buffer;
  /** Puts a file, or all of a folder, on disk and gives its path. */
  unpack(name: string): string;
  /** In an npm install, the script that Node is given to start Deskhand. */
  script?: string;
  startWorker(module: string, options?: WorkerOptions): Worker;
}

/** Set in the single file, the folder build and an npm install; undefined from source. */
export const packaged = (globalThis as { deskhandPackage?: Packaged }).deskhandPackage;
