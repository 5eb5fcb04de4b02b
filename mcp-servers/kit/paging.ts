import * as z from "zod";
import { plural } from "../../src/messages/words.ts";
import { Failure } from "../../src/platform/errors.ts";

const PAGE_LENGTH = 16_000;

export const offsetArgument = z.int().min(1).optional().describe("First line of the output, to continue a long one");

/** As many lines from `offset` on as a model should get at once, and how to get the rest. */
export function paged(text: string, offset = 1): string {
  const lines = text
    .split("\n")
    .flatMap((line) => (line.length > PAGE_LENGTH ? (line.match(/.{1,4000}/gsu) ?? []) : line));
  if (offset > lines.length) throw new Failure("files.past_the_end", { lines: lines.length });
  let end = offset;
  for (let length = lines[end - 1]?.length ?? 0; end < lines.length; end++) {
    length += (lines[end]?.length ?? 0) + 1;
    if (length > PAGE_LENGTH) break;
  }
  const rest =
    end < lines.length ? [`… ${plural(lines.length - end, "more line")}: continue with offset ${end + 1}`] : [];
  return [...lines.slice(offset - 1, end), ...rest].join("\n");
}
