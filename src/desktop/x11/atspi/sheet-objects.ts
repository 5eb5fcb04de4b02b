// LibreOffice makes a new object each time that it is asked for a cell, never frees it, and grows slower with each.
// So an object is used again. It follows its cell's place and text, with two exceptions, which `textOf` allows for.
import type { CellPosition } from "../../cell-address.ts";
import type { Bus, Ref } from "./bus.ts";

/** The bridge keeps a cell's object for 15 seconds after it has handed it out. */
const KEPT_MS = 12_000;

interface Kept {
  cell: Ref;
  until: number;
  /** A checksum of the cell's pixels when its text was first read. */
  look?: number;
}

const kept = new Map<string, Kept>();

/** The objects of one sheet's cells, for one reading. */
export class SheetObjects {
  readonly #bus: Bus;
  readonly #sheet: Ref;

  constructor(bus: Bus, sheet: Ref) {
    this.#bus = bus;
    this.#sheet = sheet;
    for (const [key, { until }] of kept) if (until < performance.now()) kept.delete(key);
  }

  /** An object that knows where its cell is. */
  async objectAt(position: CellPosition): Promise<Ref | undefined> {
    return (kept.get(this.#keyOf(position)) ?? (await this.#renew(position)))?.cell;
  }

  /** Undefined where the program cannot say. `look` is a checksum of the cell's pixels. */
  async textOf(position: CellPosition, look: number): Promise<string | undefined> {
    const textIn = (cell: Ref) => this.#bus.call<string>(cell, "Text.GetText", "ii", 0, -1);
    // An object keeps its old text when its cell is emptied, so it serves only while the cell looks the same.
    const earlier = kept.get(this.#keyOf(position));
    const known = earlier?.look === look ? await textIn(earlier.cell) : undefined;
    if (known !== undefined) return known;
    const fresh = await this.#renew(position);
    const text = fresh && (await textIn(fresh.cell));
    if (!fresh || text === undefined || (text === "" && !(await this.#hasLine(fresh.cell)))) return undefined;
    fresh.look = look;
    return text;
  }

  /** An object that is made while a formula is being typed gives no text, ever. An empty cell still has a line. */
  async #hasLine(cell: Ref): Promise<boolean> {
    const [, , , height = 0] = (await this.#bus.call<number[]>(cell, "Text.GetCharacterExtents", "iu", 0, 0)) ?? [];
    return height > 0;
  }

  async #renew(position: CellPosition): Promise<Kept | undefined> {
    const cell = await this.#bus.call<Ref>(this.#sheet, "Table.GetAccessibleAt", "ii", position.row, position.column);
    if (!cell) return undefined;
    const fresh = { cell, until: performance.now() + KEPT_MS };
    kept.set(this.#keyOf(position), fresh);
    return fresh;
  }

  #keyOf({ row, column }: CellPosition): string {
    return [...this.#sheet, row, column].join(" ");
  }
}
