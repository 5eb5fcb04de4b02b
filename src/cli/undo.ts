import { undoLastTurn } from "../checkpoints/revert.ts";
import { EXIT } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { realPath } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";
import { jsonOption, parseCommand } from "./options.ts";

const USAGE = `Usage: deskhand undo [--json]

Takes back what the file tools changed in this project's last turn that changed anything. Run it again to go further
back. A file that has changed since is left alone, and shell commands are not covered.`;

export async function main(args: string[]): Promise<number> {
  const { values } = parseCommand(args, USAGE, jsonOption);
  const report = undoLastTurn({ home: homeFolder(), project: realPath(process.cwd()) });
  console.log(values.json ? JSON.stringify(report) : printable(report.text));
  return report.complete ? EXIT.done : EXIT.failed;
}
