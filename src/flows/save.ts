import { basename } from "node:path";
import { readAudit } from "../gui/audit/log.ts";
import type { AuditRecord } from "../gui/audit/record.ts";
import type { Action } from "../gui/schema.ts";
import { succeeded } from "../gui/types.ts";
import { sentence } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import { shownPath } from "../platform/paths.ts";
import { declare, FlowFiles, flowPathFor, writeFiles } from "./files.ts";
import { addMark, type Mark, readMarks } from "./marks.ts";
import type { Values } from "./params.ts";
import { toYaml } from "./write.ts";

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
  writeFiles(files);
  const warning = addMark(session, mark);
  return warning ? `${report}\n${warning.message}` : report;
}

export function planSave({ session, project, name, params: given = {}, description }: SaveRequest): SavePlan {
  const path = flowPathFor(name, project);
  const log = readAudit(session);
  const marks = readMarks(session);
  const start = startOf(path, marks, log);
  const played = marks.findLast((mark) => mark.played && isSameFlow(mark, path));
  const earlier = played?.start === start ? played.played : undefined;
  const own = log.slice(earlier ? played?.end : start);
  const kept = own.filter((record, at) => record.durable && (succeeded(record) || hasWorked(record, own[at + 1])));
  if (kept.length === 0 && !earlier?.steps.length) {
    throw new Failure("flows.nothing_to_save");
  }

  const draft = new FlowFiles(path, session);
  const values: Values = new Map(Object.entries({ ...earlier?.values, ...given }));
  const recorded = kept.map((record, at) => {
    const action = record.durable as Action;
    return draft.toStep(succeeded(record) ? action : { ...action, expect: undefined }, at, values);
  });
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
  draft.setFlow(yaml);
  const { files } = draft;

  const shown = shownPath(project, path);
  const report = [
    sentence("flows.saved", { steps: steps.length, file: shown }),
    ...(files.has(`${path}.bak`) ? [sentence("flows.earlier_kept", { file: shown })] : []),
    ...kept
      .filter((record) => !succeeded(record))
      .map(({ summary }) => sentence("flows.kept_without_expect", { notation: summary })),
    ...own
      .filter((record) => record.status === "failed" && record.durable && !kept.includes(record))
      .map(({ summary }) => sentence("flows.left_out_failed", { notation: summary })),
    ...own
      .filter(({ status }) => status === "unfinished")
      .map(({ summary }) => sentence("flows.left_out_unfinished", { notation: summary })),
  ].join("\n");
  return { path, yaml, files, report, mark: { path, start, end: log.length } };
}

/** The program took the action and only the guess at its effect was wrong, so the steps after it build on it. */
function hasWorked({ code, data, summary }: AuditRecord, next: AuditRecord | undefined): boolean {
  const isWrongGuess = code === "gui.done_but_not_seen" && data?.reacted === true;
  return isWrongGuess && next !== undefined && next.summary !== summary;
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
