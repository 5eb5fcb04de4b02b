import { oneLine } from "../../src/platform/text.ts";

/** The unit that is indexed, ranked and read. */
export interface Section {
  /** The headings above it, outermost first, joined by " › ". Empty where there is none. */
  heading: string;
  /** From 1. Only a PDF has pages. */
  page: number | null;
  text: string;
}

/** A paragraph, or a heading if it has a level. */
export interface Block {
  text: string;
  level?: number;
}

const SECTION_LENGTH = 3000;

/** Cuts long text at line ends where it can, so that a match ranks by its surroundings and not by a whole manual. */
export function pieces(text: string): string[] {
  const result: string[] = [];
  for (let start = 0; start < text.length; ) {
    let end = start + SECTION_LENGTH;
    if (end < text.length) {
      const window = text.slice(start, end);
      const cut = ["\n\n", "\n", "。", " "]
        .map((mark) => window.lastIndexOf(mark))
        .find((at) => at > SECTION_LENGTH / 2);
      if (cut !== undefined) end = start + cut + 1;
      else if (/[\ud800-\udbff]$/.test(window)) end++;
    }
    result.push(text.slice(start, end).replace(/^\n+/, "").trimEnd());
    start = end;
  }
  return result.filter(Boolean);
}

export function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  let above: Required<Block>[] = [];
  let paragraphs: string[] = [];
  const close = (nextLevel: number) => {
    const heading = above.map((block) => block.text).join(" › ");
    const texts = pieces(paragraphs.join("\n\n"));
    // A heading with no text gets its own section, unless a subheading follows, whose section then includes it.
    if (texts.length === 0 && nextLevel <= (above.at(-1)?.level ?? -1)) texts.push("");
    for (const text of texts) sections.push({ heading, page: null, text });
    paragraphs = [];
  };
  for (const { text, level } of blocks) {
    if (text.trim() === "") continue;
    if (level === undefined) paragraphs.push(text);
    else {
      close(level);
      above = [...above.filter((block) => block.level < level), { text: oneLine(text, 200), level }];
    }
  }
  close(0);
  return sections;
}

/** Lets the caller cancel a slow read, and hear of its progress. */
export interface Watcher {
  signal: AbortSignal;
  progress(message: string): void;
}
