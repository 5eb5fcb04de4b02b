import { actions } from "./gui/actions.ts";
import { conditions } from "./gui/conditions.ts";
import { finding } from "./gui/finding.ts";
import { guards } from "./gui/guards.ts";
import { input } from "./gui/input.ts";
import { readers } from "./gui/readers.ts";

export const gui = { ...actions, ...conditions, ...finding, ...guards, ...input, ...readers };
