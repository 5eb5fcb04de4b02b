import { listTurns, redo, type TurnSummary, undo } from "../checkpoints/revert.ts";
import { type Workspace, withFilesLocked } from "../checkpoints/turns.ts";
import { sentence } from "../messages/index.ts";
import { EXIT, UsageError } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { realPath } from "../platform/paths.ts";
import { oneLine } from "../platform/text.ts";
import { defineCommand, type Input, toggle, valued } from "./command.ts";
import { jsonOption } from "./options.ts";
import { printResult } from "./print.ts";

const redoFlags = { "dry-run": toggle("say what would change, and change nothing"), ...jsonOption };
const undoFlags = {
  list: toggle("list the turns that changed files"),
  to: valued("TURN", "take back that turn of the list, and all after it"),
  ...redoFlags,
};

export const undoCommand = defineCommand({
  details: `Takes back what this project's last turn changed, with a file tool or with a command. Run it again to go further
back. A file that has changed since is left alone. Ignored files are not covered.`,
  flags: undoFlags,
  ignoresPositionals: true,
  run: runUndo,
});

export const redoCommand = defineCommand({
  details: "A file that has changed since the undo is left alone.",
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
  if (values.to !== undefined && !/^\d+$/.test(values.to))
    throw new UsageError("checkpoints.no_such_turn", { turn: values.to });
  const options = { to: values.to === undefined ? undefined : Number(values.to), dryRun: values["dry-run"] };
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
  const heading = `${String(number).padStart(4)}  ${when}  ${undone ? "(undone) " : ""}${oneLine(prompt, 60)}`;
  return `${heading.trimEnd()}\n      ${oneLine(files.join(", ") || "folders only", 100)}`;
}
