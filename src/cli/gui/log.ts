import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { listRuns, readAudit } from "../../gui/audit/log.ts";
import { onStdout } from "../../messages/telling.ts";
import { writeAtomic } from "../../platform/atomic.ts";
import { EXIT, Failure } from "../../platform/errors.ts";
import { absolutePath } from "../../platform/paths.ts";
import { oneLine, printable } from "../../platform/text.ts";
import { defineCommand, type Input, Misuse, toggle, unlisted, valued } from "../command.ts";
import { configOption, positiveNumber } from "../options.ts";
import { printVerbatim } from "./verbatim.ts";

type DesktopRun = ReturnType<typeof listRuns>[number];

const flags = {
  out: valued("FILE", "gui --out"),
  "no-open": toggle("gui --no-open"),
  row: valued("N", "gui --row"),
  list: toggle("gui --list"),
  json: toggle("gui --json"),
  ...unlisted(configOption),
};

export const command = defineCommand({
  details: "gui log: details",
  flags,
  miscounted: () => new Misuse("cli.one_run"),
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  if (values.list) return list(values.json);
  const { session, folder } = findRun(positionals[0]);
  if (values.json) console.log(JSON.stringify(readAudit(session).map(({ origins: _, ...record }) => record)));
  if (values.json && !values.out) return EXIT.done;
  const path = values.out ? absolutePath(".", values.out) : join(folder, "trace.html");
  const page = await (await import("../../gui/audit/trace/render.ts")).renderTrace(
    session,
    positiveNumber("row", values.row),
  );
  mkdirSync(dirname(path), { recursive: true });
  writeAtomic(path, page);
  if (!values.json) console.log(printable(path));
  if (process.stdout.isTTY && !values.out && !values["no-open"]) {
    await (await import("../../companion/show.ts")).openBoardWindow(pathToFileURL(path).href);
  }
  return EXIT.done;
}

export function findRun(start: string | undefined, { withActions = false } = {}): DesktopRun {
  const runs = listRuns();
  const latest = () => runs.find(({ session }) => !withActions || readAudit(session).length > 0) ?? [];
  const matches = start === undefined ? [latest()].flat() : runs.filter(({ session }) => session.startsWith(start));
  const run = matches.length === 1 ? matches[0] : matches.find(({ session }) => session === start);
  if (run) return run;
  if (start === undefined || runs.length === 0) throw new Failure("cli.no_desktop_runs");
  if (matches.length === 0) throw new Failure("cli.no_such_run", { start });
  throw new Failure("cli.ambiguous_run", { start, count: matches.length });
}

async function list(json: boolean | undefined): Promise<number> {
  const [{ readFlowLog }, { outcomeOf }] = await Promise.all([
    import("../../gui/audit/flow-log.ts"),
    import("../../gui/audit/trace/story.ts"),
  ]);
  const runs = listRuns().map(({ session, time }) => {
    const records = readAudit(session);
    const last = records.at(-1);
    const { flow, rows } = outcomeOf(readFlowLog(session));
    const byStatus = Map.groupBy(rows, ({ status }) => status);
    return {
      ...{ session, time, actions: records.length, status: last?.status, last: last?.summary },
      ...{ flow: flow?.file ?? last?.origin?.file, data: flow?.data, outcome: flow?.status },
      rows:
        flow?.data === undefined
          ? undefined
          : Object.fromEntries([...byStatus].map(([status, all]) => [status, all.length])),
    };
  });
  const lines = runs.map(({ session, time, actions, status, last, flow, data, outcome, rows = {} }) => {
    const when = onStdout("gui.run_time", { time: time.getTime() / 1000 });
    const what = flow && (data ? onStdout("gui.run_over_data", { flow, data }) : flow);
    const line = last && oneLine(onStdout("gui.action", { notation: last }), 60);
    const lastAction = status && line && onStdout("gui.run_last_action", { status, line });
    const ending = outcome ? onStdout("gui.run_outcome", { status: outcome, rows }) : lastAction;
    return [session, when, onStdout("gui.run_actions", { count: actions }), what, ending].filter(Boolean).join("  ");
  });
  return printVerbatim({ json }, runs, lines.join("\n") || onStdout("cli.no_desktop_runs"));
}
