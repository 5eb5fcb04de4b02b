import { fileURLToPath } from "node:url";
import type { Worker, WorkerOptions } from "node:worker_threads";
import { packaged } from "./packaged.ts";

/** The path of deskhand(.exe). Undefined from source and in an npm install. */
export const executable: string | undefined = packaged && !packaged.script ? process.execPath : undefined;

/** The program and arguments that run `deskhand ARGS`. They need no shell, PATH or environment. */
export function selfCommand(args: readonly string[]): { command: string; args: string[] } {
  const script = packaged ? packaged.script : fileURLToPath(new URL("../../bin/source.mjs", import.meta.url));
  return { command: process.execPath, args: script ? [script, ...args] : [...args] };
}

/** Runs a module, named by its path from the project's root, in a thread. The build finds it by its ending. */
export function startWorker(module: `${string}.worker.ts`, options?: WorkerOptions): Worker {
  if (packaged) return packaged.startWorker(module, options);
  // Not imported above, so that a process without threads does not load the module.
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const hooks = new URL("../../bin/hooks.mjs", import.meta.url).href;
  return new Worker(new URL(`../../${module}`, import.meta.url), { ...options, execArgv: ["--import", hooks] });
}
