import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { listRuns, readAudit } from "../gui/audit/log.ts";
import { EXIT, Failure, UsageError } from "../platform/errors.ts";
import { absolutePath } from "../platform/paths.ts";
import { writeAtomic } from "../platform/stored.ts";
import { oneLine, plural, printable } from "../platform/text.ts";
import { configOption, jsonOption, parseCommand } from "./options.ts";

const USAGE = `Usage: deskhand gui log [RUN] [--out FILE] [--no-open] [--list] [--json]

Shows what a run did on the desktop, as one HTML file that works offline. RUN is a session's id or the start of one;
without it, the latest run is shown. The file's path is printed and, in a terminal, the file is opened.

  --out FILE   write the page there, and do not open it
  --no-open    do not open it
  --list       list the runs instead
  --json       print the records instead`;

type Run = ReturnType<typeof listRuns>[number];

export async function main(args: string[]): Promise<number> {
  const flags = { out: { type: "string" }, "no-open": { type: "boolean" }, list: { type: "boolean" } } as const;
  const { values, positionals } = parseCommand(args, USAGE, { ...configOption, ...jsonOption, ...flags });
  if (positionals.length > 1) throw new UsageError(`Name one run.\n\n${USAGE}`);
  if (values.list) return list(values.json);
  const { session, folder } = findRun(positionals[0]);
  if (values.json) console.log(JSON.stringify(readAudit(session)));
  if (values.json && !values.out) return EXIT.done;
  const path = values.out ? absolutePath(".", values.out) : join(folder, "trace.html");
  const page = await (await import("../gui/audit/trace/render.ts")).renderTrace(session);
  mkdirSync(dirname(path), { recursive: true });
  writeAtomic(path, page);
  if (!values.json) console.log(printable(path));
  if (process.stdout.isTTY && !values.out && !values["no-open"]) {
    await (await import("../companion/show.ts")).openBoardWindow(pathToFileURL(path).href);
  }
  return EXIT.done;
}

export function findRun(start: string | undefined): Run {
  const runs = listRuns();
  const matches = start === undefined ? runs.slice(0, 1) : runs.filter(({ session }) => session.startsWith(start));
  const run = matches.length === 1 ? matches[0] : matches.find(({ session }) => session === start);
  if (run) return run;
  if (runs.length === 0) throw new Failure("No run has used the desktop yet.");
  const fault = matches.length === 0 ? `There is no run "${start}"` : `${matches.length} runs begin with "${start}"`;
  throw new Failure(`${fault}. List them with: deskhand gui log --list`);
}

function list(json: boolean | undefined): number {
  const rows = listRuns().map(({ session, time }) => {
    const records = readAudit(session);
    const last = records.at(-1);
    return { session, time, actions: records.length, status: last?.status, last: last?.summary };
  });
  const lines = rows.map(({ session, time, actions, status, last }) =>
    [session, time.toLocaleString("sv"), plural(actions, "action"), last ? `${status}: ${oneLine(last, 60)}` : ""].join(
      "  ",
    ),
  );
  console.log(json ? JSON.stringify(rows) : printable(lines.join("\n")) || "No run has used the desktop yet.");
  return EXIT.done;
}
