// V8 sizes its heap for speed on a machine with memory to spare. These keep a long-running process small.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const LITTER_BYTES = 16e6;
/** A full collection takes ten times as long as one of the young objects, so small buffers get one this seldom. */
const FULL_BYTES = 3 * LITTER_BYTES;
/** A capture of most of a 1080p screen. */
const LARGE_BYTES = 6e6;
const STEPS_TO_A_FULL_ONE = 100;

interface Collection {
  type: "minor" | "major";
  /** Also shrinks the heap, which takes several full collections. */
  flavor?: "last-resort";
}

let collector: ((how: Collection) => void) | undefined;
/** The bytes of litter since the last collection, and since the last full one. */
const littered = { minor: 0, major: 0 };
let steps = 0;
/** This step has made a buffer that is worth a full collection by itself, as a capture at 4K is. */
let hasHugeLitter = false;

function collect(how: Collection): void {
  if (!collector) {
    setFlagsFromString("--expose-gc");
    collector = runInNewContext("gc") as NonNullable<typeof collector>;
    // V8 refuses compiled code that was cached under other flags.
    setFlagsFromString("--no-expose-gc");
  }
  collector(how);
  // Dead buffers are freed on another thread, which the start of the next collection waits for.
  if (how.type === "major") collector({ type: "minor" });
  littered.minor = 0;
  littered[how.type] = 0;
}

/** Notes short-lived buffers. Left to itself, V8 lets 64 MB of them and more pile up. */
export function noteLitter(bytes: number): void {
  littered.minor += bytes;
  littered.major += bytes;
  hasHugeLitter ||= bytes >= LITTER_BYTES;
  if (littered.major >= (bytes >= LARGE_BYTES ? 2 * LARGE_BYTES : FULL_BYTES)) collect({ type: "major" });
  else if (littered.minor >= LITTER_BYTES) collect({ type: "minor" });
}

/**
 * For the end of each step of a long job, when little is alive and collecting is cheap. Left to itself, V8 widens the
 * space for young objects to 128 MB in the course of such a job, and fills all of it.
 */
export function tidyAfterStep(): void {
  collect({ type: ++steps % STEPS_TO_A_FULL_ONE === 0 || hasHugeLitter ? "major" : "minor" });
  hasHugeLitter = false;
}

/** Shrinks the heap to what is alive. It takes about a tenth of a second. */
export function shrinkHeap(): void {
  collect({ type: "major", flavor: "last-resort" });
}

/** Returns to the system what a start or the loading of a library has left behind. Only Linux needs to be told. */
export async function releaseUnusedPages(): Promise<void> {
  if (process.platform !== "linux") return;
  // It needs glibc and /proc. Without them the process is larger, and works the same.
  await import("./memory-posix.ts").then((half) => half.releaseUnusedPages()).catch(() => {});
}
