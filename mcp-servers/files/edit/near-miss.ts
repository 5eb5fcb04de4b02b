import { distance } from "fastest-levenshtein";
import { Failure } from "../../../src/platform/errors.ts";

const MAX_SEARCHED_LINES = 50_000;

const short = (line: string): string => line.trim().slice(0, 200);

/** Shows the lines that the model most likely meant, so that it need not read the file again. */
export function nearMiss(text: string, from: string): Failure {
  if (text === "") return new Failure("files.edit_of_empty_file");
  if (from.includes("\n") && text.includes("\r") && !text.includes("\n")) return new Failure("files.cr_line_ends");
  const wanted = from.trim().split("\n").slice(0, 40).map(short);
  const lines = text.split("\n", MAX_SEARCHED_LINES);
  const probe = wanted.slice(0, 4);
  const gaps = lines.map((_, start) =>
    probe.reduce((sum, line, index) => sum + distance(line, short(lines[start + index] ?? "")), 0),
  );
  const best = gaps.reduce((least, gap, index) => (gap < (gaps[least] as number) ? index : least), 0);
  if ((gaps[best] as number) > probe.join("").length / 2) return new Failure("files.not_found_in_file");
  const closest = lines.slice(best, best + wanted.length).map((line) => line.slice(0, 400).replace(/\r$/, ""));
  return new Failure("files.near_miss", {
    lines: closest.map((line, index) => `${best + index + 1}\t${line}`).join("\n"),
    onlyBlanks: closest.every((line, index) => short(line) === wanted[index]),
    unusual: unusualCharacters(closest.join(""), from),
  });
}

/** The code points that a model cannot see or tell from others, and that it did not type. */
function unusualCharacters(text: string, typed: string): string[] {
  const found = new Set(text.match(/(?!\p{ASCII})[\p{Cf}\p{Mn}\p{Pd}\p{Z}\u2212]/gu));
  return [...found]
    .filter((character) => !typed.includes(character))
    .slice(0, 5)
    .map((character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`);
}
