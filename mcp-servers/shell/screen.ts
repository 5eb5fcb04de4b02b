// What an interactive command has shown. Its output moves the cursor and redraws lines, so it is played on an emulator.
import xterm, { type IMarker } from "@xterm/headless";
import { TERMINAL_SIZE } from "../../src/platform/terminal.ts";

const KEPT_ROWS = 10_000;
/** After this much silence a program that shows a prompt is taken to wait, and after the longer one any program. */
const QUIET_MS = { atPrompt: 400, elsewhere: 3000 };

export class Screen {
  readonly #emulator = new xterm.Terminal({ ...TERMINAL_SIZE, scrollback: KEPT_ROWS, allowProposedApi: true });
  /** The row that the cursor was in at the last take. */
  #taken: IMarker | undefined = this.#emulator.registerMarker();
  #lastOutput = performance.now();
  isEmpty = true;

  /** `reply` gets the emulator's answers, as when a program asks where the cursor is. */
  onReply(reply: (keys: string) => void): void {
    this.#emulator.onData(reply);
  }

  get lastLine(): string {
    const { baseY, cursorY } = this.#emulator.buffer.active;
    return (
      this.#rowsFrom(Math.max(0, baseY + cursorY - 1))
        .trim()
        .split("\n")
        .at(-1) ?? ""
    );
  }

  get seemsToWait(): boolean {
    const { cursorX, type } = this.#emulator.buffer.active;
    const isAtPrompt = !this.isEmpty && (cursorX > 0 || type === "alternate");
    return performance.now() - this.#lastOutput > (isAtPrompt ? QUIET_MS.atPrompt : QUIET_MS.elsewhere);
  }

  /** Keys were typed, so the wait for the next prompt starts again. */
  touch(): void {
    this.#lastOutput = performance.now();
  }

  add(chunk: Buffer): void {
    this.isEmpty = false;
    this.touch();
    this.#emulator.write(chunk);
  }

  /** The rows from the last prompt on, or all of the screen where a program has taken it over. */
  async take(): Promise<string> {
    await new Promise<void>((resolve) => this.#emulator.write("", resolve));
    this.isEmpty = true;
    const { type, baseY, cursorY } = this.#emulator.buffer.active;
    if (type === "alternate") return this.#rowsFrom(0);
    const isLost = this.#taken?.isDisposed && baseY >= KEPT_ROWS;
    const marked = this.#taken?.line ?? -1;
    // A program that has cleared the screen has left the cursor above the mark.
    const first = isLost ? 0 : marked < 0 || marked > baseY + cursorY ? baseY : marked;
    const text = this.#rowsFrom(first);
    this.#taken?.dispose();
    this.#taken = this.#emulator.registerMarker();
    return isLost ? `[Only the last ${KEPT_ROWS} rows are kept.]\n${text}` : text;
  }

  #rowsFrom(first: number): string {
    const buffer = this.#emulator.buffer.active;
    let text = "";
    for (let y = first; y < buffer.length; y++) {
      const goesOn = buffer.getLine(y + 1)?.isWrapped;
      text += `${buffer.getLine(y)?.translateToString(true) ?? ""}${goesOn ? "" : "\n"}`;
    }
    return text.trimEnd();
  }
}
