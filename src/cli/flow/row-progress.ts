import type { Row, RowResult } from "../../flows/rows/play.ts";
import { onStderr, tell } from "../../messages/telling.ts";
import { columnsOf } from "../../platform/columns.ts";
import { oneLine, printable } from "../../platform/text.ts";
import { barOf } from "../bar.ts";

/** The time left is judged by this many of the latest rows, since the first ones include the program's start. */
const PACE_ROWS = 30;

/** A bar with the time left. In a terminal it is drawn in place; in a log it gets a line for each twentieth. */
export class RowProgress {
  readonly #stream: Pick<NodeJS.WriteStream, "write" | "isTTY" | "columns">;
  readonly #now: () => number;
  #total = 0;
  #ended = 0;
  #failed = 0;
  #times: number[] = [];

  constructor(stream: Pick<NodeJS.WriteStream, "write" | "isTTY" | "columns">, now = () => performance.now()) {
    this.#stream = stream;
    this.#now = now;
  }

  begin(total: number): void {
    this.#total = total;
    this.#times = [this.#now()];
    this.#draw();
  }

  rowEnded({ number }: Row, { status, message }: RowResult): void {
    this.#ended++;
    this.#times = [...this.#times.slice(-PACE_ROWS), this.#now()];
    if (status === "failed") this.#failed++;
    if (status !== "done") {
      this.say(onStderr("flows.row_ended", { row: number, status, line: oneLine(tell(message, "stderr"), 300) }));
    }
    const twentieth = (rows: number) => Math.floor((20 * rows) / this.#total);
    if (this.#stream.isTTY) this.#draw();
    else if (twentieth(this.#ended) > twentieth(this.#ended - 1)) this.#stream.write(`${this.#line()}\n`);
  }

  /** Prints a line above the bar. */
  say(line: string): void {
    this.clear();
    this.#stream.write(`${printable(line)}\n`);
    this.#draw();
  }

  clear(): void {
    if (this.#stream.isTTY) this.#stream.write("\r\x1b[K");
  }

  #draw(): void {
    if (!this.#stream.isTTY || this.#total === 0) return;
    this.#stream.write(`\r${cutToColumns(this.#line(), (this.#stream.columns || 80) - 1)}\x1b[K`);
  }

  #line(): string {
    const [first = 0] = this.#times;
    const pace = ((this.#times.at(-1) ?? 0) - first) / (this.#times.length - 1);
    const left = this.#total - this.#ended;
    const msLeft = this.#ended > 0 && left > 0 ? pace * left : undefined;
    const counts = { ended: this.#ended, total: this.#total, failed: this.#failed };
    return `${barOf(this.#ended / this.#total)} ${onStderr("flows.progress", { ...counts, msLeft })}`;
  }
}

/** A line that wrapped could not be drawn over. */
function cutToColumns(text: string, columns: number): string {
  const characters = [...text];
  while (columnsOf(characters.join("")) > columns) characters.pop();
  return characters.join("");
}
