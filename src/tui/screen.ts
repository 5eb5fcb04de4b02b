import { type Instance, render } from "ink";
import { createElement } from "react";
import stringWidth from "string-width";
import { BOX_INSET, Frame, type Panel } from "./frame.tsx";
import { gatherBursts, type Key } from "./input/keys.ts";
import { SPINNER_MILLISECONDS } from "./theme.ts";

/** Something that fills the box at the bottom and takes the keys. */
export interface Widget {
  /** `height` is the most rows that it may use, in the box and under it. */
  view(width: number, height: number): Panel;
  key(key: Key): void;
}

/** What is in progress, shown above the box. */
export interface Activity {
  rows: string[];
  animated: boolean;
}

const STREAM_MILLISECONDS = 33;

/**
 * The terminal: finished output that scrolls away, and under it a part that is redrawn. That part is always kept
 * shorter than the window, because past that height it could only be redrawn by clearing the screen.
 */
export class Screen {
  activity: (width: number) => Activity = () => ({ rows: [], animated: false });
  /** Sees each key before the widget does, and returns true to keep it. */
  intercept: (key: Key) => boolean = () => false;
  private widgets: Widget[] = [];
  private finished: string[] = [];
  private unwritten: string[] = [];
  /** Keys that came while nothing could take them. */
  private unread: Key[] = [];
  /** The widths of the redrawn rows, down to the cursor. */
  private widths: number[] = [];
  private ink: Instance | undefined;
  private due = Number.POSITIVE_INFINITY;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;
  private readonly onKey = gatherBursts((key) => this.press(key));

  constructor() {
    process.stdout.prependListener("resize", this.resized);
  }

  get width(): number {
    return Math.max(20, process.stdout.columns || 80);
  }

  /** The widget that takes the keys. */
  get focused(): Widget | undefined {
    return this.widgets.at(-1);
  }

  print(rows: string[]): void {
    if (rows.length > 0) this.unwritten.push(rows.join("\n"));
    this.update();
  }

  bell(): void {
    process.stdout.write("\x07");
  }

  /** Puts a widget over the others, until the returned function is called. */
  open(widget: Widget): () => void {
    this.widgets.push(widget);
    for (const key of this.unread.splice(0)) this.press(key);
    this.update(0);
    return () => {
      this.widgets = this.widgets.filter((other) => other !== widget);
      this.update(0);
    };
  }

  /** Redraws within `milliseconds`. Changes that come meanwhile share the frame. */
  update(milliseconds = STREAM_MILLISECONDS): void {
    const due = performance.now() + milliseconds;
    if (due >= this.due || this.closed) return;
    clearTimeout(this.timer);
    this.due = due;
    this.timer = setTimeout(() => this.draw(), milliseconds);
  }

  /** Leaves the finished output on the screen, and the terminal as it was found. */
  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.draw();
    this.ink?.unmount();
    await this.ink?.waitUntilExit();
    this.ink = undefined;
    this.finished = [];
  }

  /** Gives the terminal to another program for as long as `action` blocks. */
  async lend(action: () => unknown): Promise<void> {
    await this.close();
    try {
      action();
    } finally {
      this.closed = false;
      await this.drawn();
    }
  }

  /** Draws now, and waits until that is on the screen and keys are being read. */
  async drawn(): Promise<void> {
    this.draw();
    await this.ink?.waitUntilRenderFlush();
  }

  private press(key: Key): void {
    if (!this.intercept(key)) {
      const widget = this.widgets.at(-1);
      if (widget) widget.key(key);
      else this.unread.push(key);
    }
    this.update(0);
  }

  private draw(): void {
    const { rows, animated } = this.activity(this.width);
    clearTimeout(this.timer);
    this.due = Number.POSITIVE_INFINITY;
    // Two rows of border, and the row that ink leaves empty at the end.
    const height = Math.max(2, (process.stdout.rows || 24) - 3);
    const panel = this.closed ? undefined : this.widgets.at(-1)?.view(this.width - 2 * BOX_INSET, height);
    const room = height - (panel ? panel.rows.length + panel.below.length : 0);
    const above = room > 0 && panel ? rows.slice(-room) : [];
    if (this.unwritten.length > 0) {
      // ink only counts the entries that it has written, so their text need not be kept.
      this.finished = [...this.finished.fill(""), this.unwritten.splice(0).join("\n")];
    }
    this.widths = panel ? [...above.map((row) => stringWidth(row)), ...Array(panel.cursor.y + 1).fill(this.width)] : [];
    if (panel) this.widths.push(BOX_INSET + panel.cursor.x + 1);
    const frame = createElement(Frame, { finished: this.finished, above, panel, onKey: this.onKey });
    if (this.ink) this.ink.rerender(frame);
    else this.ink = render(frame, { exitOnCtrlC: false, interactive: true, incrementalRendering: true, maxFps: 1000 });
    if (animated) this.update(SPINNER_MILLISECONDS);
  }

  /** A narrower window wraps our rows, but ink erases only as many as it drew. This makes up for the extra rows. */
  private readonly resized = () => {
    const extra = this.widths.reduce((sum, width) => sum + Math.max(0, Math.ceil(width / this.width) - 1), 0);
    // xterm itself cuts rows instead.
    if (extra > 0 && (process.env.TMUX || !process.env.XTERM_VERSION)) process.stdout.write(`\x1b[${extra}A`);
    this.widths = this.widths.map((width) => Math.min(width, this.width));
    this.update(0);
  };
}
