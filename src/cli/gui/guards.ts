// The commands of `deskhand gui` that change what the desktop's guards allow.

import { sentence } from "../../messages/index.ts";
import { t } from "../../messages/telling.ts";
import { EXIT } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { defineCommand, Misuse } from "../command.ts";
import { print, printWarning } from "../print.ts";

export const allowCommand = defineCommand({
  details: "gui allow: details",
  flags: {},
  run: ({ positionals: [program = ""] }) => allow(program.trim()),
});

export const resumeCommand = defineCommand({
  details: "gui resume: details",
  flags: {},
  ignoresPositionals: true,
  run: resume,
});

async function allow(entry: string): Promise<number> {
  if (!entry) throw new Misuse("cli.missing_argument", { command: "gui allow", name: "PROGRAM" });
  const file = (await import("../../gui/guards/allow.ts")).addToWhitelist(homeFolder(), entry);
  print(sentence("gui.whitelisted", { entry, file }));
  const { config } = await (await import("../setup.ts")).setupFromFlags({});
  if (!config.gui.whitelist.includes(entry)) printWarning(sentence("gui.whitelist_replaced"));
  return EXIT.done;
}

/** The stop is lifted only by a key on the real keyboard, because the model that was stopped may have a shell. */
async function resume(): Promise<number> {
  const { clearStop, isStopped, OTHER_HOST } = await import("../../gui/guards/stops.ts");
  if (!isStopped(homeFolder(), OTHER_HOST)) {
    print(sentence("gui.nothing_stopped"));
    return EXIT.done;
  }
  const desktop = await (await import("../../desktop/index.ts")).openDesktop();
  print(sentence("gui.resume_hint"));
  const lines = [t("gui.resume_heading"), t("gui.resume_keys")];
  const spot = { ...desktop.pointer(), width: 1, height: 1 };
  const answer = await desktop.confirm({ lines, spot }, AbortSignal.timeout(60_000)).catch(() => "no");
  desktop.close();
  if (answer === "no") return EXIT.failed;
  clearStop(homeFolder(), OTHER_HOST);
  print(sentence("gui.resumed"));
  return EXIT.done;
}
