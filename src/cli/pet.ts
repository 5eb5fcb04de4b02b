import { shareLanguage } from "../companion/language.ts";
import { petCorner } from "../config/sections/board.ts";
import { onStdout } from "../messages/telling.ts";
import { askDaemon, daemonStatus } from "../platform/daemon.ts";
import { UsageError } from "../platform/errors.ts";
import { defineCommand, type Input, Misuse, valued } from "./command.ts";
import { jsonOption } from "./options.ts";
import { printResult } from "./print.ts";

const flags = {
  corner: valued("CORNER", ["pet --corner", petCorner.options]),
  ...jsonOption,
};

export const command = defineCommand({
  details: "pet: details",
  flags,
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  const [action = "show"] = positionals;
  if (action !== "show" && action !== "hide") throw new Misuse("cli.no_such_command", { command: `pet ${action}` });
  const corner = petCorner.optional().safeParse(values.corner?.toLowerCase().replace(/[\s_]+/, "-"));
  if (!corner.success)
    throw new UsageError("cli.bad_choice", {
      flag: "corner",
      choices: petCorner.options,
      given: String(values.corner),
    });
  const show = action === "show";
  const { DISPLAY, XAUTHORITY } = process.env;
  if (show) await shareLanguage();
  if (show || (await daemonStatus()))
    await askDaemon("pet", { show, corner: corner.data, env: { DISPLAY, XAUTHORITY } });
  const text = show ? onStdout("board.pet_shown") : onStdout("board.pet_hidden");
  return printResult(values, { pet: show }, text);
}
