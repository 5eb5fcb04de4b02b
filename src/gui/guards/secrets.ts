import type { GuiConfig } from "../../config/sections/gui.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { Refused } from "../../policy/authorize.ts";

const MARK = "‹secret›";

/** Keeps the values of `gui.secrets` out of all that is logged or shown: as text, and where they were typed. */
export class Secrets {
  readonly #values = new Set<string>();
  readonly #places = new Map<number, Box[]>();

  learn({ secrets }: GuiConfig): void {
    for (const name of secrets) if (process.env[name]) this.#values.add(process.env[name]);
  }

  reveal(name: string, { secrets }: GuiConfig): string {
    if (!secrets.includes(name)) throw new Refused("gui.secret_unlisted", { name });
    const value = process.env[name];
    if (!value) throw new Failure("gui.secret_unset", { name });
    return value;
  }

  redact(text: string): string {
    const longestFirst = [...this.#values].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, value) => rest.replaceAll(value, MARK), text);
  }

  /** The same for every string in plain data. */
  redactAll<T>(data: T): T {
    return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "string" ? this.redact(value) : value)));
  }

  /** `box` is relative to the window. */
  hide(window: number, box: Box): void {
    this.#places.set(window, [...this.placesIn(window), box]);
  }

  placesIn(window: number): Box[] {
    return this.#places.get(window) ?? [];
  }
}
