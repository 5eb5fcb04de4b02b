import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join } from "node:path";
import { auditFolder, readAudit } from "../gui/audit/log.ts";
import type { AuditRecord } from "../gui/audit/record.ts";
import type { Action } from "../gui/schema.ts";
import { succeeded } from "../gui/types.ts";
import { Failure, UsageError, unlessMissing } from "../platform/errors.ts";
import { absolutePath, isInside, shownPath } from "../platform/paths.ts";
import { readRegularFile } from "../platform/regular-file.ts";
import { writeAtomic } from "../platform/stored.ts";
import { plural } from "../platform/text.ts";
import { FLOW_ENDING } from "./find.ts";
import { findSessionTarget, type Keys, mapText, NAME, type Parameter, type Written } from "./format.ts";
import { jsonSchema } from "./json-schema.ts";
import { addMark, type Mark, readMarks } from "./marks.ts";
import { type Values, withPlaceholders } from "./params.ts";
import { SCHEMA_FILE, toYaml } from "./write.ts";

export interface SaveRequest {
  session: string;
  project: string;
  /** A name, for flows/NAME.yaml in the project, or the path of a YAML file. */
  name: string;
  /** The values that were typed in this session, by the names that they get as parameters. */
  params?: Record<string, string>;
  description?: string;
}

/** What saving would write. Nothing is on disk yet, so that the caller can ask first. */
export interface SavePlan {
  path: string;
  yaml: string;
  /** The flow, the templates that were cut for it, the schema, and a copy of the file that it replaces. */
  files: Map<string, string | Buffer>;
  report: string;
  mark: Mark;
}

/** Saves without a question, for a command that the user typed. */
export async function saveSessionFlow(request: SaveRequest): Promise<string> {
  return commitSave(request.session, planSave(request));
}

/** Writes the files, and returns the report. */
export function commitSave(session: string, { files, mark, report }: SavePlan): string {
  for (const [path, content] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomic(path, content);
  }
  const warning = addMark(session, mark);
  return warning ? `${report}\n${warning.message}` : report;
}

export function planSave({ session, project, name, params: given = {}, description }: SaveRequest): SavePlan {
  const path = pathFor(name, project);
  const log = readAudit(session);
  const marks = readMarks(session);
  const start = startOf(path, marks, log);
  const played = marks.findLast((mark) => mark.played && isSameFlow(mark, path));
  const earlier = played?.start === start ? played.played : undefined;
  const own = log.slice(earlier ? played?.end : start);
  const kept = own.filter((record) => succeeded(record) && record.durable);
  if (kept.length === 0 && !earlier?.steps.length) {
    throw new Failure("flows.nothing_to_save");
  }

  const files: SavePlan["files"] = new Map();
  const values: Values = new Map(Object.entries({ ...earlier?.values, ...given }));
  const keepTemplate = (file: string): string => {
    if (!isAbsolute(file) || !isInside(auditFolder(session), file)) return file;
    const bytes = readFileSync(file);
    const short = `${basename(path, extname(path))}-${createHash("sha256").update(bytes).digest("hex").slice(0, 6)}`;
    files.set(join(dirname(path), "templates", `${short}.png`), bytes);
    return short;
  };
  const recorded = kept.map((record, at) => toStep(record, at, values, keepTemplate));
  const steps = [...(earlier?.steps ?? []), ...recorded];
  const params = { ...earlier?.params, ...declare(given, steps, earlier?.params) };
  const programs = [...new Set([...(earlier?.programs ?? []), ...kept.flatMap(({ program }) => program ?? [])])];
  const yaml = toYaml({
    description: description ?? earlier?.description,
    programs,
    params,
    handlers: earlier?.handlers,
    steps: steps.slice(0, earlier?.rowStart),
    eachRow: earlier?.rowStart === undefined ? [] : steps.slice(earlier.rowStart),
    recover: earlier?.recover,
    cleanup: earlier?.cleanup ?? [],
  });
  const replaced = unlessMissing(() => readRegularFile(path));
  if (replaced && replaced.toString() !== yaml) files.set(`${path}.bak`, replaced);
  files.set(path, yaml);
  const schema = join(dirname(path), SCHEMA_FILE);
  if (!existsSync(schema)) files.set(schema, `${JSON.stringify(jsonSchema())}\n`);

  const shown = shownPath(project, path);
  const report = [
    `Saved ${plural(steps.length, "step")} as ${shown}. Replay it with: deskhand flow run ${/\s/.test(shown) ? `"${shown}"` : shown}`,
    ...(files.has(`${path}.bak`) ? [`The earlier file is kept as ${shown}.bak.`] : []),
    ...own
      .filter((record) => record.status === "failed" && record.durable)
      .map(({ summary }) => `Left out, since it failed, though it may have had an effect: ${summary}`),
    ...own
      .filter(({ status }) => status === "unfinished")
      .map(({ summary }) => `Left out, since its end is not recorded, though it may have had an effect: ${summary}`),
  ].join("\n");
  return { path, yaml, files, report, mark: { path, start, end: log.length } };
}

function pathFor(name: string, project: string): string {
  if (FLOW_ENDING.test(name) && /[\\/]/.test(name)) return absolutePath(project, name);
  const bare = name.replace(FLOW_ENDING, "");
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,80}$/u.test(bare))
    return join(project, "flows", bare === name ? `${name}.yaml` : name);
  throw new UsageError("flows.bad_name", { name });
}

/** Compares file names only, so that a corrected copy of an example or a home flow can be saved into the project. */
function isSameFlow(mark: Mark, path: string): boolean {
  return basename(mark.path) === basename(path);
}

/** A flow that is saved again begins where it last began. A new one begins after the end of the last saved flow. */
function startOf(path: string, marks: Mark[], log: AuditRecord[]): number {
  const own = marks.findLast((mark) => isSameFlow(mark, path));
  if (own) return own.start;
  const saved = marks.findLast((mark) => !mark.played);
  if (!saved) return 0;
  const tried = marks.findLast((mark) => mark.path === saved.path) ?? saved;
  return log.slice(tried.end).some(succeeded) ? tried.end : saved.start;
}

function toStep(
  { durable, summary }: AuditRecord,
  at: number,
  values: Values,
  keepTemplate: (file: string) => string,
): Written {
  const { name, args, expect } = durable as Action;
  const step = { [name]: name === "read" ? { ...args, as: `value${at + 1}` } : args, ...(expect && { expect }) };
  if (findSessionTarget(step)) {
    throw new Failure("flows.target_not_durable", { action: summary });
  }
  return mapText(step, (text, keys) =>
    keys.at(-1) === "template" ? keepTemplate(text) : withPlaceholders(text, valuesFor(text, keys, values)),
  ) as Written;
}

/** A value is looked for in what is typed and expected. A label becomes a parameter only if it is the whole value. */
function valuesFor(text: string, keys: Keys, values: Values): Values {
  const key = String(keys.findLast((part) => typeof part === "string"));
  if (["role", "keys", "hold", "secret", "program", "button", "action", "as", "near"].includes(key)) return new Map();
  const isLabel = key === "text" && !["expect", "wait"].includes(String(keys[0])) && keys.join() !== "type,text";
  return isLabel ? new Map([...values].filter(([, value]) => value === text)) : values;
}

function declare(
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
