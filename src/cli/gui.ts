import { EXIT, UsageError } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { HelpRequest, parseCommand } from "./options.ts";

const USAGE = `Usage: deskhand gui COMMAND

  windows          list the open windows
  snapshot         a window as the model reads it
  shot [FILE]      save a picture of a window, or of the screen
  find             where a text or a template is, in a window or in --image FILE
  read             the text of a window, or of one field
  capture NAME     cut a template out of the screen
  log              what was done on the desktop
  allow PROGRAM    add a program to the whitelist
  resume           lift the failsafe's stop for another MCP host

Each takes --help. Only programs on the whitelist are read.`;

export async function main([command = "", ...args]: string[]): Promise<number> {
  switch (command) {
    case "find":
      if (args.some((arg) => /^--image(=|$)/.test(arg))) return (await import("./gui-find-image.ts")).main(args);
      return (await import("./gui-look.ts")).find(args);
    case "windows":
    case "snapshot":
    case "shot":
    case "read":
      return (await import("./gui-look.ts"))[command](args);
    case "capture":
      return (await import("./gui-capture.ts")).main(args);
    case "log":
      return (await import("./gui-log.ts")).main(args);
    case "allow":
      return allow(args);
    case "resume":
      return resume(args);
    default:
      throw ["--help", "-h", "help"].includes(command) ? new HelpRequest(USAGE) : new UsageError(USAGE);
  }
}

async function allow(args: string[]): Promise<number> {
  const usage =
    "Usage: deskhand gui allow PROGRAM\n\nAdds a program's name or full path to gui.whitelist in the home folder's config.";
  const { positionals } = parseCommand(args, usage, {});
  const entry = positionals[0]?.trim();
  if (!entry || positionals.length > 1) throw new UsageError(usage);
  const file = (await import("../gui/guards/allow.ts")).addToWhitelist(homeFolder(), entry);
  console.log(`${entry} is on the whitelist in ${file}.`);
  const { config } = await (await import("./setup.ts")).setupFromFlags({});
  if (!config.gui.whitelist.includes(entry))
    console.error("warning: this project's config has a whitelist of its own, which replaces that one.");
  return EXIT.done;
}

/** It takes a key on the real keyboard, because the model that was stopped may have a shell. */
async function resume(args: string[]): Promise<number> {
  parseCommand(
    args,
    "Usage: deskhand gui resume\n\nLets another MCP host use the desktop again after the failsafe stopped it.",
    {},
  );
  const { clearStop, isStopped, OTHER_HOST } = await import("../gui/guards/stops.ts");
  if (!isStopped(homeFolder(), OTHER_HOST)) {
    console.log("Nothing is stopped.");
    return EXIT.done;
  }
  const desktop = await (await import("../desktop/index.ts")).openDesktop();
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
