import { commands } from "./terminal/commands.ts";
import { dialogs } from "./terminal/dialogs.ts";
import { firstRun } from "./terminal/first-run.ts";
import { progress } from "./terminal/progress.ts";
import { session } from "./terminal/session.ts";

export const terminal = { ...commands, ...dialogs, ...firstRun, ...progress, ...session };
