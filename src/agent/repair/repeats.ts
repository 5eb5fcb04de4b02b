import { isDeepStrictEqual } from "node:util";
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

export interface Step {
  calls: readonly ToolCall[];
  results: readonly ToolMessage[];
}

/** Whether two steps made the same calls and, but for times and the like, had the same results. */
export function isSameStep(a: Step, b: Step): boolean {
  const asked = ({ calls }: Step) => calls.map((call) => [call.name, call.arguments]);
  const said = ({ results }: Step) => results.map(({ text, images }) => [text.replace(NOISE, ""), images]);
  return isDeepStrictEqual(asked(a), asked(b)) && isDeepStrictEqual(said(a), said(b));
}

/** Notices a model that goes round in circles. */
export class Repeats {
  #newestFirst: Step[] = [];

  /** Returns how many times in a row this step, or the cycle of a few steps that it ends, has now been taken. */
  add(step: Step): number {
    this.#newestFirst = [step, ...this.#newestFirst.slice(0, STOP_AT * LONGEST_CYCLE)];
    let most = 1;
    for (let cycle = 1; cycle <= LONGEST_CYCLE; cycle++) {
      const same = this.#newestFirst.findIndex((later, index) => {
        const earlier = this.#newestFirst[index + cycle];
        return !earlier || !isSameStep(later, earlier);
      });
      most = Math.max(most, 1 + Math.floor(same / cycle));
    }
    return most;
  }
}
