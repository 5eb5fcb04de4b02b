import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const LITTER_BYTES = 16e6;
/** A full collection takes ten times as long as one of the young objects, so only one in this many is full. */
const FULL_EVERY = 3;

let collect: ((options: { type: "minor" | "major" }) => void) | undefined;
let collections = 0;
let littered = 0;

/** Notes short-lived buffers. Left to itself, V8 lets 64 MB of them and more pile up. */
export function noteLitter(bytes: number): void {
  littered += bytes;
  if (littered < LITTER_BYTES) return;
  littered = 0;
  const isLarge = bytes > LITTER_BYTES / 2;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as NonNullable<typeof collect>;
    // V8 refuses compiled code that was cached under other flags.
    setFlagsFromString("--no-expose-gc");
  }
  collect({ type: isLarge || ++collections % FULL_EVERY === 0 ? "major" : "minor" });
}
