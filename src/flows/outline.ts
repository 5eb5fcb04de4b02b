// Reads a flow's file as far as its lists of steps.
import { isPair, type Scalar, visit } from "yaml";
import * as z from "zod";
import { readYamlFile, validated, type YamlFile } from "../config/yaml-file.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import { isRecord, outline, parameter, VERSION } from "./format.ts";

const MAX_DEPTH = 24;

export function readOutline(path: string) {
  const yaml = readAsWritten(path);
  const { version } = isRecord(yaml.value) ? yaml.value : { version: undefined };
  if (Number(version) > VERSION) {
    throw new UsageError("flows.newer", { path, version, supported: VERSION });
  }
  const value = isRecord(yaml.value) ? { ...yaml.value, version: Number(version) } : yaml.value;
  const short = z.preprocess((given) => (typeof given === "string" ? { default: given } : (given ?? {})), parameter);
  const top = validated({ ...yaml, value }, outline({ step: z.unknown(), handler: z.unknown(), param: short }));
  return { yaml, top };
}

/** YAML would make 7 of `007`, 1.1 of `1.10` and nothing of `null`. What is typed must be what was written. */
function readAsWritten(path: string): YamlFile {
  let yaml: YamlFile;
  try {
    yaml = readYamlFile(path);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // The parser takes the brace of a bare `${name}` for the start of a map, and says so in its message.
    const isBareParameter = error.message.includes("flow-map-start");
    throw isBareParameter ? new UsageError("flows.unquoted_parameter", { cause: error }) : error;
  }
  visit(yaml.document, {
    Scalar(_, node, parents) {
      if (isRowOrColumnNumber(node, parents)) return;
      if (typeof node.value !== "string" && node.source) node.value = node.source;
    },
  });
  const value = yaml.document.toJS() ?? {};
  if (depthOf(value) > MAX_DEPTH) throw new UsageError("flows.too_deep", { path, limit: MAX_DEPTH });
  return { ...yaml, value };
}

/** In a target, `row: 3` is the third row, and `row: "3"` the row with a cell that says 3. */
function isRowOrColumnNumber({ value, source = "" }: Scalar, parents: readonly unknown[]): boolean {
  const keys = parents.filter(isPair).map(({ key }) => String(key));
  const isInTarget = ["row", "column"].includes(keys.at(-1) ?? "") && keys[0] !== "params" && keys.at(-2) !== "with";
  return isInTarget && typeof value === "number" && /^[1-9]\d*$/.test(source);
}

function depthOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((deepest: number, part) => Math.max(deepest, depthOf(part)), 0);
}
