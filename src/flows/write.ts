import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { type ActionName, MAIN_ARGUMENT } from "../gui/schema.ts";
import { isRecord, mapText, type Parameter, typed, VERSION, type Written } from "./format.ts";

export const SCHEMA_FILE = "flow.schema.json";
/** The keys whose values are written over several lines. */
const BLOCKS = ["params", "handlers", "steps", "each_row", "recover", "finally", "then", "else", "repeat"];
const STYLE = { lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true };

export interface Draft {
  description?: string;
  programs: string[];
  params: Record<string, Parameter>;
  handlers?: Written[];
  steps: Written[];
  eachRow?: Written[];
  recover?: Written[];
  cleanup: Written[];
}

/** A line for each action and one for its expected state. */
export function toYaml({ description, programs, params, handlers, steps, eachRow, recover, cleanup }: Draft): string {
  const section = (list: Written[] = []) => (list.length > 0 ? mapText(list.map(shortened), typed) : undefined);
  const declared = Object.entries(params).map(([name, one]) => [
    name,
    one.type || one.description ? one : (one.default ?? one),
  ]);
  const document = new Document(
    {
      version: VERSION,
      description,
      app: programs.length === 1 ? programs[0] : programs,
      params: declared.length > 0 ? Object.fromEntries(declared) : undefined,
      handlers: section(handlers),
      steps: section(steps) ?? [],
      each_row: section(eachRow),
      recover: section(recover),
      finally: section(cleanup),
    },
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Pair(_, { key, value }) {
      const isBlock = isScalar(key) && BLOCKS.includes(String(key.value));
      if (isMap(value) || isSeq(value)) value.flow = !isBlock;
    },
    Scalar(_, node) {
      if (String(node.value).includes("\n")) node.type = "QUOTE_DOUBLE";
    },
  });
  const text = document.toString(STYLE);
  return `# yaml-language-server: $schema=${SCHEMA_FILE}\n${text}`;
}

/** The arguments of one step, on one line. */
export function toInlineYaml(args: object): string {
  return new Document(mapText(args, typed), { flow: true }).toString(STYLE).trim();
}

function shortened(step: Written): Written {
  return Object.fromEntries(
    Object.entries(step).map(([key, args]) => {
      const main = MAIN_ARGUMENT[key as ActionName];
      return [key, main && isRecord(args) && Object.keys(args).join() === main ? args[main] : args];
    }),
  );
}
