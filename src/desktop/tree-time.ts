/** A program that keeps answering is slow and not hung, so its tree gets this many times as long. */
export const SLOW_FACTOR = 4;
