import { diffArrays, diffWordsWithSpace } from "diff";
import { distance } from "fastest-levenshtein";
import { type Block, reindenter } from "./indentation.ts";
import type { Line } from "./lines.ts";

const MAX_EDIT_LENGTH = 2000;
const MAX_COMPARED_PAIRS = 2500;

/**
 * The new lines in the file's style. Whatever the model left as it was is taken from the file, byte for byte.
 * Gives nothing where the depth of a line would be a guess.
 */
export function restyle(block: Block, lineEnd: string): string | undefined {
  const { old, found, fresh, startsLine } = block;
  const reindent = isInFileStyle(block) ? (given: string) => given : reindenter(block);
  const sources = counterparts(old, fresh);
  const parts: string[] = [];
  for (const [index, line] of fresh.entries()) {
    const source = sources.get(index) ?? -1;
    const given = old[source];
    const actual = found[source];
    const indentation = (): string | undefined => {
      if (!line.body || (index === 0 && !startsLine)) return line.indent;
      if (index === 0 && old[0]?.body && line.indent === old[0].indent) return found[0]?.indent;
      const keepsDepth = given?.body && given.indent === line.indent && (source > 0 || startsLine);
      return keepsDepth ? actual?.indent : reindent(line.indent);
    };
    const indent = indentation();
    if (indent === undefined) return undefined;
    parts.push(
      indent,
      given && actual ? mergeBody(given.body, line.body, actual.body) : line.body,
      actual && given?.trailing === line.trailing && !given.body === !line.body ? actual.trailing : line.trailing,
      line.end && (actual?.end || lineEnd),
    );
  }
  return parts.join("");
}

/** Whether the model got the indentation wrong only in the old text. */
function isInFileStyle({ old: [given], found: [actual], fresh: [line] }: Block): boolean {
  return Boolean(line?.indent) && line?.indent !== given?.indent && line?.indent === actual?.indent;
}

/** For each new line that keeps or changes an old one, the index of that one. */
function counterparts(old: Line[], fresh: Line[]): Map<number, number> {
  const bodies = (lines: Line[]): string[] => lines.map(({ body }) => body);
  const sources = new Map<number, number>();
  let oldIndex = 0;
  let freshIndex = 0;
  let removed: number[] = [];
  let added: number[] = [];
  const pairChanged = (): void => {
    const comparable = removed.length !== added.length && removed.length * added.length <= MAX_COMPARED_PAIRS;
    const gap = (from: number, to: number): number =>
      comparable ? distance(old[from]?.body.slice(0, 300) ?? "", fresh[to]?.body.slice(0, 300) ?? "") : 0;
    const pairs = comparable
      ? removed.flatMap((from) => added.map((to) => ({ from, to, gap: gap(from, to) })))
      : removed.slice(0, added.length).map((from, index) => ({ from, to: added[index] as number, gap: 0 }));
    const taken = new Set<number>();
    for (const { from, to } of pairs.sort((a, b) => a.gap - b.gap)) {
      if (taken.has(from) || sources.has(to)) continue;
      taken.add(from);
      sources.set(to, from);
    }
    removed = [];
    added = [];
  };
  for (const change of diffArrays(bodies(old), bodies(fresh), { maxEditLength: MAX_EDIT_LENGTH }) ?? []) {
    if (!change.added && !change.removed) pairChanged();
    for (let count = 0; count < change.count; count++) {
      if (change.removed) removed.push(oldIndex++);
      else if (change.added) added.push(freshIndex++);
      else sources.set(freshIndex++, oldIndex++);
    }
  }
  pairChanged();
  return sources;
}

/** Applies the change from `given` to `wanted` to `actual`, which is `given` with other look-alike characters. */
function mergeBody(given: string, wanted: string, actual: string): string {
  if (given === actual) return wanted;
  const changes = diffWordsWithSpace(given, wanted, { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return wanted;
  let merged = "";
  let at = 0;
  for (const { added, removed, value } of changes) {
    if (!removed) merged += added ? value : actual.slice(at, at + value.length);
    if (!added) at += value.length;
  }
  return merged;
}
