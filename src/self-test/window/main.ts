// The process behind the self-test's window. It is apart so that Deskhand meets it as it meets any other program.
import { createInterface } from "node:readline";
import { EXIT } from "../../platform/errors.ts";
import type { Order } from "./types.ts";

const PUMP_MS = 5;

export async function showWindow(): Promise<never> {
  const { open } = await (process.platform === "win32" ? import("./win32.ts") : import("./x11.ts"));
  const window = await open();
  setInterval(() => window.pump() || process.exit(EXIT.stopped), PUMP_MS);
  for await (const line of createInterface(process.stdin)) {
    const { place, text }: Order = JSON.parse(line);
    if (place) await window.place(place.at, place.scale);
    // Input that was sent before this order must not arrive after it.
    window.pump();
    if (text !== undefined) window.setText(text);
    process.stdout.write(`${JSON.stringify(window.state())}\n`);
  }
  process.exit(EXIT.done);
}
