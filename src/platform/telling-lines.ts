// The lines of a long output that say what went wrong, which a cut must not lose.

/** Output is searched as Latin-1, in which each byte is one character, so that any encoding can be. */
const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
const CHINESE_ERROR = `${asBytes("错误")}|\xb4\xed\xce\xf3`;
const TELLING = new RegExp(
  [
    String.raw`\b(?:[Ee]rror|ERROR|[Ff]atal|FATAL)(?:\x1b\[[\d;]*[mK])*(?:\[\w+\]| [A-Z]+\d+)?(?:\x1b\[[\d;]*[mK])* ?:`,
    String.raw`[a-z](?:Error|Exception):|\b(?:FAIL|FAILED|ERROR|FATAL)\b|undefined reference|Segmentation fault|panicked at`,
    String.raw`\*\*\* |^(?:E {2}|not ok |panic:|npm error )|(?:${CHINESE_ERROR})(?::|\xef\xbc\x9a|\xa3\xba| [A-Z])`,
  ].join("|"),
  "gm",
);
const MAX_LINES = 200;
const MAX_LINE_BYTES = 500;

/** Collects such lines from a stream of any length. */
export class TellingLines {
  /** By its text, where each first came, in bytes. */
  readonly #lines = new Map<string, number>();
  #unfinished = "";
  #offset = 0;

  add(chunk: Buffer): void {
    if (this.#lines.size >= MAX_LINES) return;
    const text = this.#unfinished + chunk.toString("latin1");
    const whole = text.slice(0, text.lastIndexOf("\n") + 1);
    for (const { index } of whole.matchAll(TELLING)) {
      const start = Math.max(whole.lastIndexOf("\n", index) + 1, index - MAX_LINE_BYTES / 2);
      const line = whole.slice(start, start + MAX_LINE_BYTES).split("\n", 1)[0] as string;
      if (!this.#lines.has(line)) this.#lines.set(line, this.#offset + start);
      if (this.#lines.size >= MAX_LINES) break;
    }
    this.#unfinished = text.slice(whole.length).slice(-8 * MAX_LINE_BYTES);
    this.#offset += text.length - this.#unfinished.length;
  }

  /** The first of those that start between two offsets, in at most `room` bytes. */
  between(from: number, to: number, room: number): Buffer[] {
    let used = 0;
    return [...this.#lines]
      .filter(([, offset]) => offset >= from - MAX_LINE_BYTES && offset < to)
      .map(([line]) => Buffer.from(line, "latin1"))
      .filter(({ length }) => {
        used += length + 1;
        return used <= room;
      });
  }
}

/** How such lines are shown in the gap of an output. */
export function tellingNote(lines: string[]): string {
  return lines.length > 0 ? `[Among the lines left out:]\n${lines.join("\n")}\n[…]\n` : "";
}
