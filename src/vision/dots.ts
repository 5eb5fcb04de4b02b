// The dotted rectangle around a focused control would be read as brackets and stray letters.
import type { Plane } from "./plane.ts";

const CONTRAST = 16;
/** Sizes in pixels at 100 %. */
const LONGEST_PERIOD = 3;
const SHORTEST_LINE = 12;
const FEWEST_DOTS = 5;

/** Paints over thin lines of evenly spaced dots, across and down. */
export function eraseDottedLines({ width, data }: Plane, scale: number): void {
  const thickness = Math.ceil(scale);

  function eraseFrom(start: number, along: number, aside: number): void {
    const paper = data[start - along] as number;
    const isClear = (at: number) => data[at - aside] === paper && data[at + thickness * aside] === paper;
    let period = 1;
    const most = LONGEST_PERIOD * thickness;
    while (period <= most && data[start + period * along] !== paper) period++;
    while (period <= most && data[start + period * along] === paper) period++;
    if (period > most) return;
    let length = 0;
    while (isClear(start + length * along) && data[start + length * along] === data[start + (length % period) * along])
      length++;
    if (length < Math.max(SHORTEST_LINE * scale, FEWEST_DOTS * period)) return;
    for (let n = 0; n < length; n++) data[start + n * along] = paper;
  }

  for (let at = width; at < data.length; at++) {
    const paper = data[at - 1] as number;
    if (Math.abs((data[at] as number) - paper) <= CONTRAST || data[at - width] !== paper) continue;
    eraseFrom(at, 1, width);
    if (data[at] !== paper) eraseFrom(at, width, 1);
  }
}
