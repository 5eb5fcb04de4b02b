import type { GuiConfig } from "../../config/sections/gui.ts";
import { learnOrigins, type Origin } from "../../messages/index.ts";
import { originsOf } from "../../messages/origins.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box, Pixels } from "../../platform/pixels.ts";
import { Refused } from "../../policy/authorize.ts";

export const MARK = "‹secret›";

/** Where a secret was typed into an ordinary field, and what that field is known again by. */
export interface SecretPlace {
  /** Relative to the window. */
  box: Box;
  /** The field's role and label, if it has a label. */
  name?: string;
  isInTree: boolean;
  /** Of the window, and what it showed beside the field. */
  size: { width: number; height: number };
  around: Pixels[];
}

const SHORTEST_VARIANT = 4;

/** Whether a secret was taken out of a text, which is then not what the program holds. */
export function isRedacted(text: string): boolean {
  return text.includes(MARK);
}

/** Keeps the values of `gui.secrets` out of all that is logged or shown: as text, and where they were typed. */
export class Secrets {
  readonly #values = new Set<string>();
  readonly #places = new Map<number, SecretPlace[]>();

  learn({ secrets }: GuiConfig): void {
    for (const name of secrets) if (process.env[name]) this.#values.add(process.env[name]);
  }

  reveal(name: string, { secrets }: GuiConfig): string {
    if (!secrets.includes(name)) throw new Refused("gui.secret_unlisted", { name });
    const value = process.env[name];
    if (!value) throw new Failure("gui.secret_unset", { name });
    return value;
  }

  /** What a field made of a secret is nearly that secret. */
  addVariant(text: string): void {
    if (text.length >= SHORTEST_VARIANT && !isRedacted(text)) this.#values.add(text);
  }

  redact(text: string): string {
    const longestFirst = [...this.#values].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, value) => rest.replaceAll(value, MARK), text);
  }

  /** The same for every string in plain data. */
  redactAll<T>(data: T): T {
    return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "string" ? this.redact(value) : value)));
  }

  /** What these texts were made from, without the secrets. The texts can then be told once they are redacted too. */
  redactedOrigins(...texts: string[]): Origin[] {
    const origins = this.redactAll(originsOf(...texts));
    learnOrigins(origins);
    return origins;
  }

  hide(window: number, place: SecretPlace): void {
    const others = this.placesIn(window).filter(({ box }) => JSON.stringify(box) !== JSON.stringify(place.box));
    this.#places.set(window, [...others, place]);
  }

  placesIn(window: number): SecretPlace[] {
    return this.#places.get(window) ?? [];
  }
}
