import { createHash } from "node:crypto";
import type { ToolCall, ToolMessage } from "../../model/types.ts";

export const WARN_AT = 3;
export const STOP_AT = 5;
const LONGEST_CYCLE = 3;
/** What differs from one run of a command to the next, and says nothing about progress. */
const NOISE = new RegExp(
  [
    /\d+(?:[.,]\d+)? ?(?:[nµμum]?s|secs?|seconds?|milliseconds?|min|minutes?)\b|\d+(?:\.\d+)? ?(?:毫秒|秒)/,
    /\b\d+m(?=\d)|\b(?:duration|elapsed|time|took)\w*["':= ]+\d+(?:\.\d+)?/,
    /\b\d{4}[-/年]\d\d?[-/月]\d\d?|\b\d\d?\/\d\d?\/\d{4}/,
    /(?<![\w.]:|\d)\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?!\d)/,
    /\b1\d{9}(?:\d{3}|\d{9}|\.\d+)?\b/, // Unix time
    /\b0x[\da-f]{8,}/, // The address of an object
    /\w+\.txt …\]/, // The file that keeps a long output
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

export function stepSignature(calls: readonly ToolCall[], results: readonly ToolMessage[]): string {
  const said = results.map(({ text, images }) => [text.replace(NOISE, ""), images]);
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
