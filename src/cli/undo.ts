import { listTurns, redo, type TurnSummary, undo } from "../checkpoints/revert.ts";
import { type Workspace, withFilesLocked } from "../checkpoints/turns.ts";
import { sentence } from "../messages/index.ts";
import { onStdout } from "../messages/telling.ts";
import { EXIT, UsageError } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { realPath } from "../platform/paths.ts";
import { oneLine } from "../platform/text.ts";
import { defineCommand, type Input, toggle, valued } from "./command.ts";
import { jsonOption } from "./options.ts";
import { printResult } from "./print.ts";

const redoFlags = { "dry-run": toggle("undo --dry-run"), ...jsonOption };
const undoFlags = {
  list: toggle("undo --list"),
  to: valued("TURN", "undo --to"),
  ...redoFlags,
};

export const undoCommand = defineCommand({
  details: "undo: details",
  flags: undoFlags,
  ignoresPositionals: true,
  run: runUndo,
});

export const redoCommand = defineCommand({
  details: "redo: details",
  flags: redoFlags,
  run: runRedo,
});

const here = (): Workspace => ({ home: homeFolder(), project: realPath(process.cwd()) });

async function runUndo({ values }: Input<typeof undoFlags>): Promise<number> {
  const workspace = here();
  if (values.list) {
    const turns = listTurns(workspace).reverse();
    printResult(values, turns, turns.map(turnLine).join("\n") || sentence("checkpoints.nothing_to_undo"));
    return EXIT.done;
  }
  const turn = values.to?.normalize("NFKC");
  if (turn !== undefined && !/^\d+$/.test(turn)) throw new UsageError("checkpoints.no_such_turn", { turn });
  const options = { to: turn === undefined ? undefined : Number(turn), dryRun: values["dry-run"] };
  const report = await withFilesLocked(workspace, () => undo(workspace, options));
  printResult(values, report, report.text);
  return report.complete ? EXIT.done : EXIT.failed;
}

async function runRedo({ values }: Input<typeof redoFlags>): Promise<number> {
  const workspace = here();
  const report = await withFilesLocked(workspace, () => redo(workspace, { dryRun: values["dry-run"] }));
  printResult(values, report, report.text);
  return report.complete ? EXIT.done : EXIT.failed;
}

function turnLine({ number, time, prompt, undone, files }: TurnSummary): string {
  const when = time.toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  const start = oneLine(prompt, 60);
  const heading = `${String(number).padStart(4)}  ${when}  ${undone ? onStdout("checkpoints.undone_turn", { prompt: start }) : start}`;
  return `${heading.trimEnd()}\n      ${oneLine(files.join(", ") || onStdout("checkpoints.folders_only"), 100)}`;
}
