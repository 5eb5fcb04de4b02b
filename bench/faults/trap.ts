// Sets the trap of trap.c for one sandbox, and does the killing.
import { execFileSync } from "node:child_process";
import { closeSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isRunning, processesOf } from "../../test/support/processes.ts";

const MODES = { off: 0, kill: 1, full: 2 };
const BYTES = 256;

export interface Fault {
  kind: "kill" | "full";
  /** Counts the writes from 1. */
  at: number;
  /** Whom a kill ends. `other` is a process beside the one that writes, if there is one. */
  victim?: "tree" | "writer" | "other";
}

export function compileTrap(folder: string): string {
  const library = join(folder, "trap.so");
  execFileSync("cc", ["-O1", "-shared", "-fPIC", "-o", library, join(import.meta.dirname, "trap.c"), "-ldl"]);
  return library;
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}

export async function killTree(box): Promise<void> {
  for (let left = processesOf(box); left.length > 0; left = processesOf(box)) {
    // All stop before any dies, or the later ones could react to the death of the first.
    for (const signal of ["SIGSTOP", "SIGKILL"] as const) for (const { pid } of left) send(pid, signal);
    while (left.some(({ pid }) => isRunning(pid))) await sleep(5);
  }
}

export class Trap {
  readonly #box;
  readonly #file: number;
  #watching: Promise<void> | undefined;
  #isSet = false;
  /** Who was killed in the latest round. */
  victim: Fault["victim"];

  constructor(box, library: string) {
    const path = join(box.root, "trap");
    this.#box = box;
    this.#file = openSync(path, "w+");
    writeSync(this.#file, Buffer.alloc(BYTES));
    Object.assign(box.env, { LD_PRELOAD: library, FAULT_TRAP: path });
  }

  /** `pid` is that of the process which was struck, and 0 until then. */
  get state() {
    const bytes = Buffer.alloc(BYTES);
    readSync(this.#file, bytes, 0, BYTES, 0);
    const [, , count, pid, torn] = new Int32Array(bytes.buffer);
    return { count, pid, isTorn: torn === 1, call: bytes.toString("utf8", 20, bytes.indexOf(0, 20)) };
  }

  set(fault: Fault, pick): void {
    const words = new Int32Array(BYTES / 4);
    words.set([MODES[fault.kind], fault.at]);
    writeSync(this.#file, words, 0, BYTES, 0);
    this.#isSet = true;
    this.victim = undefined;
    this.#watching = fault.kind === "kill" ? this.#killWhenStruck(fault.victim, pick) : undefined;
  }

  /** The disk has room again, and nothing more is killed. */
  async lift(): Promise<void> {
    writeSync(this.#file, Int32Array.of(MODES.off), 0, 4, 0);
    this.#isSet = false;
    await this.#watching;
  }

  close(): void {
    closeSync(this.#file);
  }

  async #killWhenStruck(wanted: Fault["victim"], pick): Promise<void> {
    do await sleep(15);
    while (this.#isSet && !this.state.pid);
    const writer = this.state.pid;
    if (!writer) return;
    const others = wanted === "other" ? processesOf(this.#box).filter(({ pid }) => pid !== writer) : [];
    const other = pick(others.filter(({ command }) => /^\S*\/deskhand /.test(command)));
    this.victim = wanted === "other" && !other ? "writer" : wanted;
    if (wanted === "tree") return killTree(this.#box);
    send(other?.pid ?? writer, "SIGKILL");
    // The writer names itself a moment before it stops.
    while (other && !hasStopped(writer) && isRunning(writer)) await sleep(2);
    if (other) send(writer, "SIGCONT");
  }
}

function hasStopped(pid: number): boolean {
  try {
    return /\) T /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
