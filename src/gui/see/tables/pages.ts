import { isDeepStrictEqual } from "node:util";
import { type Table, textsOf } from "./table.ts";

/** Counts the rows of a table that is scrolled down from its top, so that each page's place in the whole is known. */
export class RowCounter {
  /** The number of the first row in view, from 1. */
  firstRow = 1;
  /** False once two pages could be joined in several ways, as where rows repeat, or in none. */
  isSure = true;
  #last: string[][] | undefined;

  /** Takes the next page, and gives the number of each of its rows. */
  count({ rows }: Table): number[] {
    const page = rows.map(textsOf);
    const told = rows[0]?.number;
    if (told === undefined && this.#last) this.firstRow += this.#rowsScrolled(this.#last, page);
    else this.firstRow = told ?? 1;
    this.#last = page;
    return rows.map(({ number }, at) => number ?? this.firstRow + at);
  }

  #rowsScrolled(before: string[][], after: string[][]): number {
    const fitting = (isSame: (a: string[], b: string[]) => boolean) =>
      [...before.keys()].filter((by) => before.slice(by).every((row, at) => !after[at] || isSame(row, after[at])));
    const exact = fitting(isDeepStrictEqual);
    // OCR may read a cell differently on a row of another colour.
    const fits =
      exact.length > 0 ? exact : fitting((a, b) => a.filter((text, at) => text !== b[at]).length < a.length / 2);
    if (fits.length !== 1) this.isSure = false;
    return fits[0] ?? before.length;
  }
}
