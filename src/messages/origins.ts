// Remembers what the latest sentences were made from. A sentence travels as plain English text, through results,
// events and logs, and only where a person reads it is it looked up here and made again in their language.
import type { MessageData, Origin } from "./index.ts";

const MOST_SENTENCES = 1000;
const MOST_CHARACTERS = 300_000;
/** A longer text is another program's output, and is not searched for sentences. */
const LONGEST_SEARCHED = 20_000;

/** The keys of a message's data that may hold sentences. Any other, such as a title or a path, is never translated. */
const NESTING_KEYS = new Set(
  [
    "claim cause reason why fault faults problem detail notes parts earlier next last obstacle flag flags request",
    "done found seen instead awaited action summary counts tokens ending",
  ].flatMap((line) => line.split(" ")),
);

/** The sentences without data, of which there are only as many as the catalogue has. */
const fixed = new Map<string, Origin>();
/** The others, the oldest first. */
const recent = new Map<string, Origin>();
let characters = 0;

export function remember(text: string, origin: Origin): void {
  if (Object.keys(origin.data).length === 0) return void fixed.set(text, origin);
  // Some codes only pass their cause on, whose own origin must stay.
  if (text.length > LONGEST_SEARCHED || nestedIn(origin.data).includes(text)) return;
  if (!recent.delete(text)) characters += text.length;
  recent.set(text, origin);
  for (const oldest of recent.keys()) {
    if (recent.size <= MOST_SENTENCES && characters <= MOST_CHARACTERS) break;
    recent.delete(oldest);
    characters -= oldest.length;
  }
}

/** A copy of the data in which `change` has been applied to each text that may hold sentences. */
export function mapNested(data: MessageData, change: (text: string) => string): MessageData {
  const map = (value: unknown): unknown => {
    if (typeof value === "string") return change(value);
    if (Array.isArray(value)) return value.map(map);
    return value && typeof value === "object" ? mapNested(value as MessageData, change) : value;
  };
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, NESTING_KEYS.has(key) ? map(value) : value]),
  );
}

function nestedIn(data: MessageData): string[] {
  const texts: string[] = [];
  mapNested(data, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

export function originOf(text: string): Origin | undefined {
  return recent.get(text) ?? fixed.get(text);
}

/** Whether a tool wrote this line of its result itself, to say how the call went. */
export function isOutcome(line: string): boolean {
  return originOf(line)?.code.startsWith("outcome.") ?? false;
}

/** Splits a text into the sentences that were made here, and what stands between them. */
export function piecesOf(text: string): (Origin | string)[] {
  const whole = originOf(text);
  if (whole) return [whole];
  if (text.length > LONGEST_SEARCHED || !/\s/.test(text)) return [text];
  let longest = { at: 0, known: "" };
  for (const known of [...recent.keys(), ...fixed.keys()]) {
    const at = known.length > longest.known.length ? indexOfWhole(text, known) : -1;
    if (at >= 0) longest = { at, known };
  }
  const { at, known } = longest;
  if (!known) return [text];
  return [text.slice(0, at), known, text.slice(at + known.length)].flatMap((part) => (part ? piecesOf(part) : []));
}

/** What must stand before and after a known text, for it to count. */
function edgesOf(known: string): [before: RegExp, after: RegExp] {
  const lineStart = /(^|\n) *$/;
  // A sentence with its full stop counts between any spaces, a label at a line's start, and a few words only as a line.
  if (/[.?][)\]]?$/.test(known)) return [/(^|\s)$/, /^(\s|$)/];
  return [lineStart, known.endsWith(": ") ? /^/ : /^(\n|$)/];
}

function indexOfWhole(text: string, known: string): number {
  const [before, after] = edgesOf(known);
  for (let at = text.indexOf(known); at >= 0; at = text.indexOf(known, at + 1)) {
    if (after.test(text.slice(at + known.length)) && before.test(text.slice(0, at))) return at;
  }
  return -1;
}

/** What another process needs, by `learnOrigins`, to tell these texts. It is plain JSON. */
export function originsOf(...texts: (string | null | undefined)[]): Origin[] {
  const found = new Set<Origin>();
  const collect = (text: string): void => {
    for (const piece of piecesOf(text)) {
      if (typeof piece === "string" || found.has(piece)) continue;
      found.add(piece);
      nestedIn(piece.data).forEach(collect);
    }
  };
  for (const text of texts) if (text) collect(text);
  return [...found];
}

/** A record to store: `record` with the origins of `text`, if it has any. */
export function withOrigins<Stored extends object>(record: Stored, text: string): Stored {
  const origins = originsOf(text);
  return origins.length > 0 ? { ...record, origins } : record;
}
