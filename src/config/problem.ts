import type * as z from "zod";
import type { BrokenRule } from "../messages/en/config.ts";
import { sentence } from "../messages/index.ts";
import { originOf } from "../messages/origins.ts";

/** What is wrong with a value, as a sentence that can be told in another language. The value itself is left out. */
export function problemOf(issue: z.core.$ZodIssue): string {
  const made = originOf(issue.message);
  if (made && made.code !== "config.schema_says") return issue.message;
  const facts = issue as BrokenRule & { minimum?: number | bigint; maximum?: number | bigint };
  const { code, expected, origin, inclusive, values, format, keys } = facts;
  const rule = {
    code,
    expected,
    origin,
    inclusive,
    values,
    format,
    keys,
    bound: (facts.minimum ?? facts.maximum)?.toString(),
  };
  return sentence("config.schema_says", { said: issue.message, rule });
}

/** The first problem with a value, if it has any. */
export function problemWith(schema: z.ZodType, value: unknown): string | undefined {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  return issue && problemOf(issue);
}
