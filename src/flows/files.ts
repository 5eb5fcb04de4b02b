// What saving and recording share: actions as steps, and the files of a new flow.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join } from "node:path";
import { auditFolder } from "../gui/audit/log.ts";
import { summarise } from "../gui/describe.ts";
import type { Action } from "../gui/schema.ts";
import { sentence } from "../messages/index.ts";
import { writeAtomic } from "../platform/atomic.ts";
import { Failure, UsageError, unlessMissing } from "../platform/errors.ts";
import { absolutePath, isInside } from "../platform/paths.ts";
import { readRegularFile } from "../platform/regular-file.ts";
import { FLOW_ENDING } from "./find.ts";
import { findSessionTarget, type Keys, mapText, NAME, type Parameter, type Written } from "./format.ts";
import { jsonSchema } from "./json-schema.ts";
import { type Values, withPlaceholders } from "./params.ts";
import { SCHEMA_FILE } from "./write.ts";

export function flowPathFor(name: string, project: string): string {
  if (FLOW_ENDING.test(name) && /[\\/]/.test(name)) return absolutePath(project, name);
  const bare = name.replace(FLOW_ENDING, "");
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,80}$/u.test(bare))
    return join(project, "flows", bare === name ? `${name}.yaml` : name);
  throw new UsageError("flows.bad_name", { name });
}

/** A flow that is not on disk yet, with the templates that were cut for it in `session`. */
export class FlowFiles {
  /** With the schema, and a copy of the file that the flow replaces. */
  readonly files = new Map<string, string | Buffer>();
  yaml = "";
  readonly #path: string;
  readonly #session: string;

  constructor(path: string, session: string) {
    this.#path = path;
    this.#session = session;
  }

  /** The action as the step at this index, with a placeholder for each of the values. */
  toStep(action: Action, at: number, values: Values): Written {
    const { name, args, expect } = action;
    const step = { [name]: name === "read" ? { ...args, as: `value${at + 1}` } : args, ...(expect && { expect }) };
    if (findSessionTarget(step)) {
      throw new Failure("flows.target_not_durable", {
        action: sentence("gui.action", { notation: summarise(action) }),
      });
    }
    return mapText(step, (text, keys) =>
      keys.at(-1) === "template" ? this.#keepTemplate(text) : withPlaceholders(text, valuesFor(text, keys, values)),
    ) as Written;
  }

  setFlow(yaml: string): void {
    const replaced = unlessMissing(() => readRegularFile(this.#path));
    if (replaced && replaced.toString() !== yaml) this.files.set(`${this.#path}.bak`, replaced);
    this.files.set(this.#path, yaml);
    this.yaml = yaml;
    const schema = join(dirname(this.#path), SCHEMA_FILE);
    const text = `${JSON.stringify(jsonSchema())}\n`;
    // An earlier release's schema would mark the newer keys as faults.
    const earlier = unlessMissing(() => readRegularFile(schema).toString());
    if (earlier === undefined || (earlier !== text && earlier.includes('"Deskhand flow"')))
      this.files.set(schema, text);
  }

  #keepTemplate(file: string): string {
    if (!isAbsolute(file) || !isInside(auditFolder(this.#session), file)) return file;
    const bytes = readFileSync(file);
    const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 6);
    const short = `${basename(this.#path, extname(this.#path))}-${hash}`;
    this.files.set(join(dirname(this.#path), "templates", `${short}.png`), bytes);
    return short;
  }
}

export function writeFiles(files: FlowFiles["files"]): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomic(path, content);
  }
}

/** A value is looked for in what is typed and expected. A label becomes a parameter only if it is the whole value. */
function valuesFor(text: string, keys: Keys, values: Values): Values {
  const key = String(keys.findLast((part) => typeof part === "string"));
  if (["role", "automation_id", "keys", "hold", "secret", "program", "button", "action", "as", "near"].includes(key))
    return new Map();
  const isLabel = key === "text" && !["expect", "wait"].includes(String(keys[0])) && keys.join() !== "type,text";
  return isLabel ? new Map([...values].filter(([, value]) => value === text)) : values;
}

/** The given values as parameters with those defaults. */
export function declare(
  given: Record<string, string>,
  steps: Written[],
  earlier: Record<string, Parameter> = {},
): Record<string, Parameter> {
  const all = JSON.stringify(steps);
  return Object.fromEntries(
    Object.entries(given).map(([name, value]): [string, Parameter] => {
      if (!NAME.test(name)) throw new UsageError("flows.bad_parameter_name", { name });
      if (!all.includes(`\${${name}}`)) {
        throw new Failure("flows.value_not_typed", { value, name });
      }
      return [
        name,
        (Object.hasOwn(earlier, name) && earlier[name]) || {
          ...(isAbsolute(value) && { type: "path" }),
          default: value,
        },
      ];
    }),
  );
}
