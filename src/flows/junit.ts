import { isFailure, type Replay, type StepReport } from "./report.ts";
import type { DataRun } from "./rows/run-file.ts";

/** A suite for the flow, with a case for each step. A flow that never began has one case, with the reason. */
export function toJunit(file: string, { steps, message }: Pick<Replay, "steps" | "message">, started: Date): string {
  const cases =
    steps.length > 0
      ? steps.map((step) => testCase(file, step))
      : [
          element(
            "testcase",
            { name: "start", classname: file, time: 0 },
            element("error", { message }, escaped(message)),
          ),
        ];
  const totals = {
    name: file,
    tests: cases.length,
    failures: steps.filter(isFailure).length,
    errors: steps.length > 0 ? 0 : 1,
    time: steps.reduce((sum, { ms }) => sum + ms, 0) / 1000,
  };
  const skipped = steps.filter(({ status }) => status === "skipped").length;
  const timestamp = started.toISOString().slice(0, 19);
  const suite = element(
    "testsuite",
    { ...totals, skipped, timestamp },
    `\n${cases.map((one) => `  ${one}\n`).join("")}`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals, `\n${suite}\n`)}\n`;
}

/** A run over rows as cases: one for each row that failed or is unknown, and one for the run. The line is the row's. */
export function casesOfRows({ status, message, problems, rows }: DataRun): Pick<Replay, "steps" | "message"> {
  const times = { ms: 0, ownMs: 0 };
  const failed = problems.map(
    ({ row, status, message }): StepReport => ({
      line: row,
      summary: `row ${row}, ${status}`,
      status: "failed",
      message,
      ...times,
    }),
  );
  const summary = `${rows.done} of ${Object.values(rows).reduce((sum, count) => sum + count)} rows done`;
  const whole: StepReport = { line: 1, summary, status: status === "done" ? "verified" : status, message, ...times };
  return { steps: [...failed, whole], message };
}

function testCase(suite: string, step: StepReport): string {
  const { calledFile: file = suite, line, summary, status, message, ms } = step;
  const result = isFailure(step)
    ? element("failure", { type: status, message }, escaped(`${file}:${line}: ${message}`))
    : status === "skipped"
      ? element("skipped", {})
      : "";
  return element(
    "testcase",
    { name: `line ${line}: ${summary}`, classname: file, file, line, time: ms / 1000 },
    result,
  );
}

function element(name: string, attributes: Record<string, string | number>, content = ""): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${pairs.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

/** XML has no way at all to write most control characters. */
function escaped(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"\n\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}
