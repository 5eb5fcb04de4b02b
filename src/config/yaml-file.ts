import { closest, distance } from "fastest-levenshtein";
import {
  type Document,
  type ErrorCode,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  parseDocument,
  visit,
  YAMLParseError,
} from "yaml";
import type * as z from "zod";
import type { Hint } from "../messages/en/config.ts";
import { sentence } from "../messages/index.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import { problemOf } from "./problem.ts";
import { readSmallFile } from "./small-file.ts";

const MAX_FAULTS = 10;

export interface YamlFile {
  path: string;
  document: Document;
  /** The content, less the keys that were left empty. */
  value: unknown;
  /** `file:line` of the value at these keys, or of the nearest thing around it. */
  where(keys: readonly PropertyKey[]): string;
}

/**
 * Reads YAML or JSON. A fault is a `UsageError` with the file, the line and the fix.
 * `prepare` may change the document before its value is taken.
 */
export function readYamlFile(path: string, prepare?: (document: Document) => void): YamlFile {
  const lineCounter = new LineCounter();
  const text = readSmallFile(path).replace(/\r(?!\n)/g, "\n");
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false, logLevel: "error" });
  const at = (offset: number): string => `${path}:${lineCounter.linePos(offset).line}`;
  const error = document.errors[0] ?? repeatedKey(document);
  if (error) {
    const line = text.split("\n")[lineCounter.linePos(error.pos[0]).line - 1];
    const hint = SYNTAX_HINTS[error.code] ?? hintFor(line) ?? "syntax";
    throw new UsageError("config.bad_yaml", { where: at(error.pos[0]), cause: error, hint });
  }
  prepare?.(document);
  return { path, document, value: plainValue(document, path), where: (keys) => at(offsetOf(document, keys)) };
}

/** The parser's own check compares each key with every other, which takes minutes for a large map. */
function repeatedKey(document: Document): YAMLParseError | undefined {
  let error: YAMLParseError | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        const at = key.range?.[0] ?? 0;
        if (seen.has(key.value)) error ??= new YAMLParseError([at, at + 1], "DUPLICATE_KEY", "Map keys must be unique");
        seen.add(key.value);
      }
    },
  });
  return error;
}

/** By the code of the parser's error. */
const SYNTAX_HINTS: Partial<Record<ErrorCode, Hint>> = {
  TAB_AS_INDENT: "tab",
  DUPLICATE_KEY: "duplicate",
  BAD_DQ_ESCAPE: "backslash",
  MULTIPLE_DOCS: "two_documents",
};

function plainValue(document: Document, path: string): unknown {
  try {
    return document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  } catch (error) {
    throw new UsageError("config.bad_yaml", { where: path, cause: error as Error, hint: "syntax" });
  }
}

function offsetOf(document: Document, keys: readonly PropertyKey[]): number {
  if (keys.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(keys.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === keys.at(-1))?.key
    : document.getIn(keys, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, keys.slice(0, -1));
}

/** The file's content as the schema gives it, or a `UsageError` with a line for each fault. */
export function validated<T extends z.ZodType>(file: YamlFile, schema: T): z.output<T> {
  const result = schema.safeParse(file.value, { reportInput: true, error: explainUnknownKeys });
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, MAX_FAULTS).map((issue) => {
    const keys = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    const place = { where: file.where(keys), key: keys.join(".") };
    return new Failure("config.bad_value", { ...place, problem: problemOf(issue), hint: hintFor(issue.input) });
  });
  throw new UsageError("config.invalid", { faults });
}

/** Slips that come from pasting or from a Chinese input method, and are hard to see. */
const SLIPS: [RegExp, Hint][] = [
  [/：/, "wide_colon"],
  [/[\uff01-\uff5e“”‘’]/, "wide_characters"],
  [/[\u00a0\u3000]/, "odd_space"],
  [/^```/, "code_fence"],
  [/^(\d+(\.\d+)?|true|false)$/, "quoted"],
];

function hintFor(text: unknown): Hint | undefined {
  return typeof text === "string" ? SLIPS.find(([sign]) => sign.test(text))?.[1] : undefined;
}

function explainUnknownKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys") return undefined;
  const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
  const key = issue.keys[0]?.toLowerCase() ?? "";
  const guess = known.find((name) => name.toLowerCase() === key) ?? closest(key, known);
  return guess && distance(key, guess.toLowerCase()) <= 2
    ? sentence("config.misspelt_key", { guess })
    : sentence("config.unknown_key", { known });
}
