import { actions } from "./gui/actions.ts";
import { argumentProblems } from "./gui/arguments.ts";
import { commands } from "./gui/commands.ts";
import { conditions } from "./gui/conditions.ts";
import { doctor } from "./gui/doctor.ts";
import { finding } from "./gui/finding.ts";
import { guards } from "./gui/guards.ts";
import { input } from "./gui/input.ts";
import { log } from "./gui/log.ts";
import { questions } from "./gui/questions.ts";
import { readers } from "./gui/readers.ts";

export const gui = {
  ...actions,
  ...argumentProblems,
  ...commands,
  ...conditions,
  ...finding,
  ...doctor,
  ...guards,
  ...input,
  ...log,
  ...questions,
  ...readers,
};
