import { readFileSync, readlinkSync } from "node:fs";
import type { Program } from "../types.ts";

/** Reading /proc can fail: the process may have ended, or belong to another user. */
function orNothing(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/** Linux adds " (deleted)" to the path of a program that was upgraded while it ran. */
const pathOf = (pid: number) => orNothing(() => readlinkSync(`/proc/${pid}/exe`)).replace(/ \(deleted\)$/, "");

const read = (pid: number, file: string) => orNothing(() => readFileSync(`/proc/${pid}/${file}`, "utf8"));

const parentOf = (pid: number) => Number(/^PPid:\s*(\d+)/m.exec(read(pid, "status"))?.[1] ?? 0);

export function programOf(pid: number): Program {
  const ancestors: Program["ancestors"] = [];
  for (let at = parentOf(pid); at > 0; at = parentOf(at)) ancestors.push({ pid: at, path: pathOf(at) });
  const line = read(pid, "cmdline").replace(/\0$/, "");
  return { pid, path: pathOf(pid), args: line ? line.split("\0") : [], ancestors };
}

/** The window that a terminal named to the programs in it. A host may have cleared it from our own environment. */
export function terminalWindowOf(pid: number): number {
  return Number(/(?:^|\0)WINDOWID=(\d+)/.exec(read(pid, "environ"))?.[1] ?? 0);
}

export function usesLibrary(pid: number, file: RegExp): boolean {
  return file.test(read(pid, "maps"));
}
