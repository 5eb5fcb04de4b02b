// The results of one self-test, and how they read in a terminal and as JSON.

import { sentence } from "../messages/index.ts";
import { type Channel, onStdout, wordsFor } from "../messages/telling.ts";
import { columnsOf, padToColumns } from "../platform/columns.ts";
import { EXIT } from "../platform/errors.ts";
import { printable } from "../platform/text.ts";
import type { Line, Status } from "./claim.ts";
import type { Machine } from "./machine.ts";

export interface Report {
  machine: Machine;
  started: Date;
  ms: number;
  lines: Line[];
}

const STATUS_CODES = {
  passed: "self_test.passed",
  failed: "self_test.failed",
  "not tried": "self_test.not_tried",
} as const;

export const statusWord = (status: Status, channel: Channel): string => wordsFor(channel)(STATUS_CODES[status]);

export function totalsOf({ lines }: Report): { passed: number; failed: number; notTried: number } {
  const count = (wanted: Status) => lines.filter(({ status }) => status === wanted).length;
  return { passed: count("passed"), failed: count("failed"), notTried: count("not tried") };
}

/** A test that the person cut short is not one that passed. */
export function exitCodeOf(report: Report): number {
  if (totalsOf(report).failed > 0) return EXIT.failed;
  const isStop = ({ reason: { code } }: Line) => code === "self_test.stopped" || code === "self_test.window_closed";
  return report.lines.some(isStop) ? EXIT.stopped : EXIT.done;
}

export function summaryOf(report: Report): string {
  return sentence("self_test.summary", { ...totalsOf(report), seconds: Math.round(report.ms / 1000) });
}

export function lineAsText({ status, name, reason }: Line): string {
  const words = (Object.keys(STATUS_CODES) as Status[]).map((each) => statusWord(each, "stdout"));
  const room = Math.max(...words.map(columnsOf)) + 2;
  return printable(
    padToColumns(statusWord(status, "stdout"), room) + onStdout("self_test.line", { claim: name, reason }),
  );
}

export function reportAsJson(report: Report): string {
  const lines = report.lines.map(({ id, name, status, reason, ms }) => ({
    id,
    name: name.message,
    status,
    reason: reason.message,
    ...reason.toJSON(),
    ms,
  }));
  return JSON.stringify({ version: 1, ...report, ...totalsOf(report), lines });
}
