// A run as the trace tells it: its actions, with a flow's notes in their places between them.

import { learnOrigins } from "../../../messages/index.ts";
import { t, tell } from "../../../messages/telling.ts";
import { describeCondition, describeTarget, summarise } from "../../describe.ts";
import type { Action, Condition } from "../../schema.ts";
import type { Press } from "../../types.ts";
import { readFlowLog, type StoredNote } from "../flow-log.ts";
import { readAudit } from "../log.ts";
import type { AuditRecord } from "../record.ts";

export interface Told extends Partial<Omit<AuditRecord, "version" | "status" | "action" | "presses">> {
  time: string;
  summary: string;
  status: string;
  /** In words. */
  expected?: string;
  /** What it typed or set, character for character. */
  typed?: string;
  presses?: (Press & { inWords: string })[];
}

export interface RowTold {
  row: number;
  label: string;
  status: string;
  message: string;
}

export interface Story {
  /** For a flow's own run. `status` is `unfinished` where no end was noted. */
  flow?: { file: string; data?: string; status: string; message: string };
  rows: RowTold[];
  steps: Told[];
}

/** All its sentences are in the language of the screen. */
export function readStory(session: string): Story {
  const notes = readFlowLog(session).map(toldNote);
  const withoutAction = notes.flatMap((note) => (note.kind === "step" ? [note] : []));
  // An action takes longer than a millisecond, so a note with the same time came before it.
  const steps = [...withoutAction, ...readAudit(session).map(told)].sort(
    (a, b) => Date.parse(a.time) - Date.parse(b.time),
  );
  return { ...outcomeOf(notes), steps };
}

/** The flow of a run, how it ended, and its rows. */
export function outcomeOf(notes: StoredNote[]): Omit<Story, "steps"> {
  const rows = new Map<number, RowTold>();
  let flow: Story["flow"];
  for (const note of notes) {
    if (note.kind === "start") flow = { file: note.flow, data: note.data, status: "unfinished", message: "" };
    if (note.kind === "end" && flow) flow = { ...flow, status: note.status, message: note.message };
    if (note.kind === "row")
      rows.set(note.row, { row: note.row, label: note.label, status: note.status, message: note.message });
  }
  if (flow?.status === "done" && [...rows.values()].some(({ status }) => status !== "done")) flow.status = "failed";
  return { flow, rows: [...rows.values()] };
}

/** Only the latest sentences are remembered, so each note and record is told as soon as its origins are learnt. */
function toldNote({ origins, ...note }: StoredNote): StoredNote {
  if (note.kind === "start") return note;
  learnOrigins(origins);
  const message = tell(note.message);
  return note.kind === "step"
    ? { ...note, message, summary: t("gui.action", { notation: note.summary }) }
    : { ...note, message };
}

function told({ action, durable: _, data, notes = [], origins = [], ...record }: AuditRecord): Told {
  // A record without origins still has the codes of its message and notes.
  const own = notes.reduce<object>((earlier, next) => ({ code: "gui.with_note", data: { earlier, next } }), {
    code: record.code,
    data,
  });
  learnOrigins([own, ...origins]);
  const typed = action.name === "type" ? action.args.text : action.name === "set" ? action.args.value : undefined;
  const summary = record.origin?.optional ? summarise(action, { optional: true }) : record.summary;
  return {
    ...record,
    status: record.origin?.optional && record.timedOut ? "absent" : record.status,
    summary: typed === undefined ? t("gui.action", { notation: summary }) : withWholeText(action, typed),
    message: tell(record.message),
    waits: record.waits?.map((awaited) => t("gui.wait", { awaited })),
    presses: record.presses?.map((press) => ({ ...press, inWords: t("gui.press", press) })),
    expected: action.expect && inWords(action.expect),
    typed,
  };
}

/** The log's own line has the text escaped and with its spaces collapsed, to keep it to one line of a terminal. */
function withWholeText({ name, args }: Action, text: string): string {
  if (name === "set") return t("gui.set_whole_text", { target: describeTarget(args), text });
  return t("gui.type_whole_text", { text, into: name === "type" && args.into ? describeTarget(args.into) : undefined });
}

function inWords(condition: Condition): string {
  const { timeout, fail_on } = condition;
  const failOn = fail_on && describeCondition(fail_on);
  return t("gui.expectation", { wanted: describeCondition(condition), seconds: timeout, failOn });
}
