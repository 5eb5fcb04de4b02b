import type { ModelEvent } from "../../model/types.ts";
import { OPENING, TAGGED_FORMATS } from "./call-formats.ts";
import { THINKING_TAGS } from "./thinking.ts";

const CALL_OPENINGS = TAGGED_FORMATS.map(({ opening }) => opening);
const FIRST_OPENINGS = [
  ...THINKING_TAGS.map(({ opening }) => opening),
  "```json\n",
  "```xml\n",
  "<tools>",
  "<response>",
  "to=functions.",
];
/** The start of a reply that may be one call and nothing else. */
const WHOLE_CALL = /^(?:```\w*\s*(?:[{[<]|$)|\{|\[\s*(?:\{|$)|<(?:tools|response|tool_calls)>)/;
/** A start that is still undecided at this length stays so, and is not read again at every piece. */
const LONGEST_START = 1000;

/** Passes on a reply's text as it streams: thinking as reasoning, and nothing that may turn out to be a call. */
export class LiveText {
  /** The answer's text that has been passed on. */
  shown = "";
  readonly #emit: (event: ModelEvent) => void;
  #waiting = "";
  #state: "start" | "answer" | "held" | { closing: string } = "start";
  #hasThought = false;

  constructor(emit: (event: ModelEvent) => void) {
    this.#emit = emit;
  }

  add(delta: string): void {
    if (this.#state === "start" && this.#waiting.length > LONGEST_START && delta) this.#state = "held";
    if (this.#state === "held") return;
    this.#waiting += delta;
    if (this.#state === "start") this.#readStart();
    else if (this.#state === "answer") this.#readAnswer();
    else this.#readThinking(this.#state.closing);
  }

  /** Passes on what was held back, now that the reply's real text is known. */
  finish(text: string): void {
    const rest = text.startsWith(this.shown) ? text.slice(this.shown.length) : "";
    if (rest) this.#emit({ type: "text", delta: rest });
  }

  #readStart(): void {
    const start = this.#waiting.trimStart();
    const tag = THINKING_TAGS.find(({ opening }) => start.startsWith(opening));
    if (!tag && (WHOLE_CALL.test(start) || FIRST_OPENINGS.some((opening) => opening.startsWith(start)))) return;
    if (!tag && start.startsWith("<|")) return;
    if (tag || this.#hasThought) this.#waiting = start.slice(tag?.opening.length);
    this.#state = tag ?? "answer";
    this.add("");
  }

  #readThinking(closing: string): void {
    const end = this.#waiting.indexOf(closing);
    this.#pass("reasoning", end < 0 ? safeLength(this.#waiting, [closing]) : end);
    if (end < 0) return;
    this.#waiting = this.#waiting.slice(closing.length);
    this.#state = "start";
    this.#hasThought = true;
    this.add("");
  }

  #readAnswer(): void {
    const opening = this.#waiting.search(OPENING);
    this.#pass("text", opening < 0 ? safeLength(this.#waiting, CALL_OPENINGS) : opening);
    if (opening >= 0) this.#state = "held";
  }

  #pass(type: "text" | "reasoning", length: number): void {
    const delta = this.#waiting.slice(0, length);
    this.#waiting = this.#waiting.slice(length);
    if (type === "text") this.shown += delta;
    if (delta) this.#emit({ type, delta });
  }
}

/** The length of `text` without an end that may be the start of one of these tags. A lone letter is let through. */
function safeLength(text: string, tags: string[]): number {
  const held = /(?:[<[][^<[]{0,40}|to=[a-z]{0,9})$/.exec(text.slice(-41))?.[0] ?? "";
  return tags.some((tag) => tag.startsWith(held)) ? text.length - held.length : text.length;
}
