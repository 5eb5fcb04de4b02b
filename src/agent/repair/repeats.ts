import { createHash } from "node:crypto";
import type { ToolCall, ToolMessage } from "../../model/types.ts";

export const WARN_AT = 3;
export const STOP_AT = 5;
const LONGEST_CYCLE = 3;

export function stepSignature(calls: readonly ToolCall[], results: readonly ToolMessage[]): string {
  // The name of the file that keeps a long output differs each time, and says nothing about progress.
  const said = results.map(({ text, images }) => [text.replace(/\w+\.txt …\]/, ""), images]);
  const step = [calls.map((call) => [call.name, Object.entries(call.arguments).sort()]), said];
  return createHash("sha1").update(JSON.stringify(step)).digest("base64");
}

/** How many times in a row the last step, or the last cycle of a few steps, has had the same calls and results. */
export function repetitions(signatures: readonly string[]): number {
  let most = 1;
  for (let cycle = 1; cycle <= LONGEST_CYCLE; cycle++) {
    let same = 0;
    while (same + cycle < signatures.length && signatures.at(-1 - same) === signatures.at(-1 - same - cycle)) same++;
    most = Math.max(most, 1 + Math.floor(same / cycle));
  }
  return most;
}
