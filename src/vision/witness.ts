// OCR may misread a path or an id at every attempt, but in different places. So one reading can confirm part of another.
import { lettersOf, shapeOf } from "./letters.ts";

/** A shorter query must match one reading as a whole. */
const SHORTEST = 12;
/** How many letters on each side must agree too. */
const CONTEXT = 2;

/** Whether another reading has the query's letters `from` to `to`, in surroundings that the best reading lacks. */
export type Witness = (from: number, to: number) => boolean;

export function witnessOf(query: string, best: string, others: readonly string[]): Witness | undefined {
  if (others.length === 0) return undefined;
  const wanted = [...shapesOf(query)];
  if (wanted.length - 2 < SHORTEST) return undefined;
  const [first, ...rest] = [best, ...others].map(shapesOf);
  return (from, to) => {
    const part = wanted.slice(Math.max(0, from + 1 - CONTEXT), to + 1 + CONTEXT).join("");
    // A stretch that the best reading also has proves nothing: "1000" ends the same way as "10000".
    return !first?.includes(part) && rest.some((reading) => reading.includes(part));
  };
}

/** The text's shapes, between two marks for its ends. */
function shapesOf(text: string): string {
  return `^${shapeOf(lettersOf(text))}$`;
}
