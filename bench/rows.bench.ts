// Records chores with xdotool as the person, runs rows with the real command, and judges by the programs' own records.
// Usage: npm run bench -- rows [PART...] [--rows 200] [--kills 50] [--seed 1]
// The parts are qt, gtk, tk, calc, scale, kills and memory. `heal` also needs --base-url, the address of a model.
import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import { calc } from "./rows/calc.ts";
import { chore, heal, kills, scale } from "./rows/desk.ts";
import { memory } from "./rows/memory.ts";

const text = (fallback?: string) => ({ type: "string", default: fallback }) as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rows: text("200"), kills: text("50"), seed: text("1"), "base-url": text() },
});
const options = { rows: Number(values.rows), kills: Number(values.kills), seed: Number(values.seed) };
const PARTS = {
  qt: () => chore("qt", options),
  gtk: () => chore("gtk", options),
  tk: () => chore("tk", options),
  calc: () => calc(options),
  scale: () => scale(options),
  kills: () => kills(options),
  memory,
  ...(values["base-url"] && { heal: () => heal(values["base-url"]) }),
};
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const { isRight, ...figures } = await PARTS[name]();
  console.log(`${name}: ${isRight ? "right" : "WRONG"} ${JSON.stringify(figures)}, load ${loadavg()[1].toFixed(1)}`);
  if (!isRight) process.exitCode = 1;
}
