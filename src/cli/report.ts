import { openBoard } from "../kanban/board.ts";
import { parseDay } from "../kanban/day.ts";
import { cleanTag } from "../kanban/fields.ts";
import { projectOf } from "../kanban/project.ts";
import { buildReport, reportText } from "../kanban/report.ts";
import { startOfDay } from "../kanban/time.ts";
import { wordingOn } from "../kanban/wording.ts";
import { writeAtomic } from "../platform/atomic.ts";
import { EXIT } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { printable } from "../platform/text.ts";
import { awayEntries } from "../runs/away.ts";
import { defineCommand, type Input, Misuse, toggle, valued } from "./command.ts";
import { jsonOption } from "./options.ts";

const DAY_SECONDS = 86_400;
const WEEK_WORDS = ["week", "周报"];
const DAY_WORDS = ["day", "日报"];

const flags = {
  week: toggle("report --week"),
  all: toggle("report --all"),
  tag: valued("TAG", "report --tag"),
  output: valued("FILE", "report --output"),
  ...jsonOption,
};

export const command = defineCommand({
  details: "report: details",
  flags,
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  const [named = "today", extra] = positionals.filter(
    (word) => !WEEK_WORDS.includes(word) && !DAY_WORDS.includes(word),
  );
  if (extra !== undefined) throw new Misuse("cli.extra_argument", { command: "report", word: extra });
  const board = openBoard();
  const day = parseDay(named, board.now());
  const span = {
    since: startOfDay(day, values.week || positionals.some((word) => WEEK_WORDS.includes(word)) ? -6 : 0),
    until: startOfDay(day, 1),
    project: values.all ? undefined : projectOf(process.cwd()),
    tag: values.tag && cleanTag(values.tag),
  };
  const wording = wordingOn("stdout");
  // Unattended work of the last 24 hours is included, so that a morning's report covers the whole night.
  const away = awayEntries(
    { ...span, since: Math.min(span.since, board.now() - DAY_SECONDS) },
    homeFolder(),
    wording.tell,
  );
  const report = buildReport(board, span, away, wording);
  board.close();
  const content = values.json ? JSON.stringify(report) : printable(reportText(report, wording));
  if (values.output) writeAtomic(values.output, `${content}\n`);
  else console.log(content);
  return EXIT.done;
}
