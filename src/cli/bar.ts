const WIDTH = 24;

/** A progress bar for a share between 0 and 1. */
export function barOf(share: number): string {
  return `[${"#".repeat(Math.round(share * WIDTH)).padEnd(WIDTH)}]`;
}
