// Draws values as a field would show them, and reads them exactly. A twin is one look-alike or sign away from a usual value.
// Usage: npm run bench -- values [--count 1500] [--seed 1] [--verbose]
import { parseArgs } from "node:util";
import { toGrey } from "../src/vision/plane.ts";
import { readValue } from "../src/vision/value.ts";
import { seeded } from "../test/support/seeded.ts";
import { drawText, twinOf, valueFrom } from "../test/vision/values.ts";

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "1500" },
    seed: { type: "string", default: "1" },
    verbose: { type: "boolean" },
  },
});
const random = seeded(Number(values.seed));
const tallies = new Map();
for (let done = 0; done < Number(values.count); done++) {
  const kind = random.pick(["number", "name", "code", "twin"]);
  const text =
    kind === "twin"
      ? twinOf(random, valueFrom(random, random.pick(["number", "name", "code"])))
      : valueFrom(random, kind);
  const scale = random.pick([1, 1.25, 1.5, 2]);
  const font = random.pick(["DejaVu Sans", "Noto Sans CJK SC", "DejaVu Sans Mono"]);
  const pixels = await drawText(text, font, random.pick([12, 13]) * scale);
  const read = await readValue(toGrey(pixels), { x: 0, y: 0, width: pixels.width, height: pixels.height });
  const result = read.sure
    ? read.text === text
      ? "sure and right"
      : "SURE AND WRONG"
    : read.text === text
      ? "unsure, right"
      : "unsure, wrong";
  const tally = tallies.get(kind) ?? {
    "sure and right": 0,
    "unsure, right": 0,
    "unsure, wrong": 0,
    "SURE AND WRONG": 0,
  };
  tally[result]++;
  tallies.set(kind, tally);
  if (result === "SURE AND WRONG" || (values.verbose && !read.sure))
    console.log(`${font} at ${scale}: ${text} ->`, JSON.stringify(read));
}
console.table(Object.fromEntries(tallies));
