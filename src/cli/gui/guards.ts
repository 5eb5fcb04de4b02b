// The commands of `deskhand gui` that change what the desktop's guards allow.

import { EXIT } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { defineCommand, Misuse } from "../command.ts";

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
  console.log(`${entry} is on the whitelist in ${file}.`);
  const { config } = await (await import("../setup.ts")).setupFromFlags({});
  if (!config.gui.whitelist.includes(entry))
    console.error("warning: this project's config has a whitelist of its own, which replaces that one.");
  return EXIT.done;
}

/** The stop is lifted only by a key on the real keyboard, because the model that was stopped may have a shell. */
async function resume(): Promise<number> {
  const { clearStop, isStopped, OTHER_HOST } = await import("../../gui/guards/stops.ts");
  if (!isStopped(homeFolder(), OTHER_HOST)) {
    console.log("Nothing is stopped.");
    return EXIT.done;
  }
  const desktop = await (await import("../../desktop/index.ts")).openDesktop();
  console.log("Press Enter to lift the stop, or Esc to keep it.");
  const lines = ["Deskhand was stopped by the failsafe.", "Enter: let it go on    Esc: keep it stopped"];
  const spot = { ...desktop.pointer(), width: 1, height: 1 };
  const answer = await desktop.confirm({ lines, spot }, AbortSignal.timeout(60_000)).catch(() => "no");
  desktop.close();
  if (answer === "no") return EXIT.failed;
  clearStop(homeFolder(), OTHER_HOST);
  console.log("The stop is lifted.");
  return EXIT.done;
}
