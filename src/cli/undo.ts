import { undoLastTurn } from "../checkpoints/revert.ts";
import { EXIT } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { realPath } from "../platform/paths.ts";
import { defineCommand, type Input } from "./command.ts";
import { jsonOption } from "./options.ts";
import { printResult } from "./print.ts";

const flags = jsonOption;

export const command = defineCommand({
  details: `Takes back what the file tools changed in this project's last turn that changed anything. Run it again to go further
back. A file that has changed since is left alone, and shell commands are not covered.`,
  flags,
  ignoresPositionals: true,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  const report = undoLastTurn({ home: homeFolder(), project: realPath(process.cwd()) });
  printResult(values, report, report.text);
  return report.complete ? EXIT.done : EXIT.failed;
}
