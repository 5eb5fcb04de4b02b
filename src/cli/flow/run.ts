// `deskhand flow run`, once or over rows.

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Flow } from "../../flows/flow.ts";
import type { Replay, StepReport } from "../../flows/report.ts";
import type { DataRequest, DataRun } from "../../flows/rows/run-file.ts";
import type { FlowRunOptions } from "../../flows/run.ts";
import { onStderr, tell } from "../../messages/telling.ts";
import { writeAtomic } from "../../platform/atomic.ts";
import { padToColumns } from "../../platform/columns.ts";
import { EXIT, Failure, messageOf, UsageError } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { absolutePath, shownPath } from "../../platform/paths.ts";
import { oneLine, printable, readText } from "../../platform/text.ts";
import { Refused } from "../../policy/authorize.ts";
import { setupFromFlags, warnIfUntrusted } from "../setup.ts";
import { dataRequest } from "./data-flags.ts";
import { type FlowFlags, here, loadNamed } from "./flags.ts";
import { RowProgress } from "./row-progress.ts";
import { attend } from "./terminal.ts";

type FlowResult = Omit<Replay, "passed"> & Partial<DataRun> & { needs?: string[] };

export async function run(flags: FlowFlags, name: string): Promise<number> {
  const started = new Date();
  const junit = flags.junit === undefined ? undefined : absolutePath(".", flags.junit);
  const writeJunit = async (result: Pick<FlowResult, "steps" | "message">): Promise<void> => {
    if (!junit) return;
    const { toJunit } = await import("../../flows/junit.ts");
    try {
      mkdirSync(dirname(junit), { recursive: true });
      writeAtomic(junit, toJunit(name, result, started));
    } catch (error) {
      throw new UsageError("cli.cannot_write_junit", { path: junit, reason: messageOf(error) });
    }
  };
  // If this process is killed, an earlier run's report must not pass for this one's.
  await writeJunit({ steps: [], message: "The flow did not finish." });
  const { result, code } = await play(name, flags);
  if (flags.json) console.log(JSON.stringify({ flow: name, ...result }));
  else for (const [key, value] of Object.entries(result.values)) console.log(printable(`${key}=${value}`));
  if (!flags.json || result.status !== "done") {
    console.error(printable(await endingOf(name, result, Date.now() - started.getTime())));
  }
  await writeJunit(result.rows ? (await import("../../flows/junit.ts")).casesOfRows(result as DataRun) : result);
  return code;
}

async function play(name: string, flags: FlowFlags): Promise<{ result: FlowResult; code: number }> {
  const { signal, ask } = attend();
  const { newSession, runFlow } = await import("../../flows/run.ts");
  const session = newSession();
  let hasBegun = false;
  try {
    const request = dataRequest(flags);
    const flow = loadNamed(name, flags);
    const setup = await setupFromFlags(flags);
    warnIfUntrusted(setup);
    const onAllowed = () => {
      hasBegun = true;
    };
    const options = { setup, signal, ask, session, heal: flags.heal, onAllowed };
    const { passed: _, ...result } = request
      ? { ...(await playRows(flow, request, options, flags.json)), values: {}, steps: [], passed: [] }
      : await runFlow(flow, { ...options, onStep: flags.json ? undefined : printStep });
    return { result, code: EXIT[result.status] };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const status = signal.aborted ? "stopped" : "failed";
    const { message } = error;
    if (!hasBegun) await noteFailedStart(session, name, { status, message });
    const needs = error instanceof Refused ? error.needs : undefined;
    const result = { status, message, values: {}, steps: [], needs } satisfies FlowResult;
    return { result, code: status === "stopped" ? EXIT.stopped : error.exitCode };
  }
}

/** Otherwise `gui log` would show an earlier run, which could pass for this one. */
async function noteFailedStart(session: string, flow: string, ending: { status: string; message: string }) {
  const note = (await import("../../gui/audit/flow-log.ts")).openFlowLog(session, homeFolder());
  note({ kind: "start", flow });
  note({ kind: "step", summary: "check the flow before its first step", ...ending });
  note({ kind: "end", ...ending });
}

async function playRows(
  flow: Flow,
  request: DataRequest,
  options: FlowRunOptions,
  isQuiet?: boolean,
): Promise<DataRun> {
  const { runDataFile } = await import("../../flows/rows/run-file.ts");
  const progress = new RowProgress(process.stderr);
  const shown = {
    onBegin: progress.begin.bind(progress),
    onRowEnd: progress.rowEnded.bind(progress),
  };
  const onWarning = (message: string) => progress.say(onStderr("cli.warning", { reason: message }));
  try {
    return await runDataFile(flow, request, { ...options, ...(!isQuiet && shown), onWarning });
  } finally {
    progress.clear();
  }
}

async function endingOf(name: string, result: FlowResult, ms: number): Promise<string> {
  const { status, message, rows, out, session, patch } = result;
  const lines = [tell(message, "stderr")];
  if (rows && out) {
    const { describeCounts } = await import("../../flows/rows/run-file.ts");
    lines.push(onStderr("flows.rows_ended", { counts: describeCounts(rows), ms, out: shownPath(here(), out) }));
    if (rows.unknown > 0) lines.push(onStderr("flows.decide_unknown"));
    if (rows.failed > 0) lines.push(onStderr("flows.redo_failed"));
    if (rows["not run"] > 0) lines.push(onStderr("flows.resume_rest"));
  } else if (status === "done") lines.push(onStderr("flows.done_in", { ms }));
  if (patch) lines.push(readText(patch).trimEnd());
  if (patch) lines.push(onStderr("flows.patch_waits", { patch: shownPath(here(), patch), name }));
  if (session) lines.push(onStderr("flows.trace_hint", { session }));
  return lines.filter(Boolean).join("\n");
}

function printStep({ line, status, summary, ms }: StepReport): void {
  const columns = [
    String(line).padStart(4),
    padToColumns(onStderr("gui.status", { status }), 10),
    oneLine(onStderr("gui.action", { notation: summary }), 100),
    onStderr("flows.step_time", { ms }),
  ];
  console.error(printable(columns.join("  ")));
}
