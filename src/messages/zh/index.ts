import type { Translation } from "../languages.ts";
import { acp } from "./acp.ts";
import { agent } from "./agent.ts";
import { board } from "./board.ts";
import { browser } from "./browser.ts";
import { checkpoints } from "./checkpoints.ts";
import { cli } from "./cli.ts";
import { config } from "./config.ts";
import { desktop } from "./desktop.ts";
import { docs } from "./docs.ts";
import { doctor } from "./doctor.ts";
import { files } from "./files.ts";
import { flows } from "./flows.ts";
import { git } from "./git.ts";
import { gui } from "./gui.ts";
import { help } from "./help.ts";
import { jobs } from "./jobs.ts";
import { library } from "./library.ts";
import { mcp } from "./mcp.ts";
import { model } from "./model.ts";
import { outcome } from "./outcome.ts";
import { platform } from "./platform.ts";
import { policy } from "./policy.ts";
import { pool } from "./pool.ts";
import { selfTest } from "./self-test.ts";
import { shell } from "./shell.ts";
import { terminal } from "./terminal.ts";
import { tool } from "./tool.ts";
import { trace } from "./trace.ts";
import { windows } from "./windows.ts";
import { LOCALE } from "./words.ts";
import { work } from "./work.ts";

export const chinese: Translation = {
  locale: LOCALE,
  help,
  trace,
  sentences: {
    ...acp,
    ...agent,
    ...board,
    ...browser,
    ...checkpoints,
    ...cli,
    ...config,
    ...desktop,
    ...docs,
    ...doctor,
    ...files,
    ...flows,
    ...git,
    ...gui,
    ...jobs,
    ...library,
    ...mcp,
    ...model,
    ...outcome,
    ...platform,
    ...policy,
    ...pool,
    ...selfTest,
    ...shell,
    ...terminal,
    ...tool,
    ...windows,
    ...work,
  },
};
