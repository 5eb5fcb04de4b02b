import { showBoard } from "../companion/show.ts";
import { openBoard } from "../kanban/board.ts";
import { onStderr } from "../messages/telling.ts";
import { EXIT } from "../platform/errors.ts";
import { defineCommand, type Input, toggle } from "./command.ts";
import { jsonOption } from "./options.ts";
import { printResult } from "./print.ts";

const flags = { "no-open": toggle("board --no-open"), ...jsonOption };

export const command = defineCommand({
  details: "board: details",
  flags,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  // The background process has no terminal in which to say that the board cannot be opened.
  openBoard().close();
  const { url, opened } = await showBoard({ open: !values["no-open"] });
  printResult(values, { url, opened }, url);
  if (!opened && !values.json) console.error(onStderr("board.open_address"));
  return EXIT.done;
}
