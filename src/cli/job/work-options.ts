import { UsageError } from "../../platform/errors.ts";
import { MOST_PARALLEL, type WorkPlan } from "../../runs/spec.ts";
import { toggle, type Values, valued } from "../command.ts";
import { checkFlags, type limitOptions, positiveNumber } from "../options.ts";

const MAX_RETRIES = 20;

/** Shared by `work` and `job add --work`. */
export const workOptions = {
  setup: valued("COMMAND", "prepares the worktree"),
  check: valued("COMMAND", "a task is done only when this passes"),
  retries: valued("N", "how often a failed check goes back to the model; the default is 2"),
  "start-failing": toggle("go ahead although the check fails before any work is done"),
  parallel: valued("N", "work on this many tasks at once, each in a worktree of its own"),
  "max-tasks": valued("N", "stop after this many tasks"),
};

type Limit = `max-${"minutes" | "steps" | "tokens" | "tasks"}`;

function parallelOf(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= MOST_PARALLEL) return Number(given);
  throw new UsageError("jobs.work_bad_parallel", { given, most: MOST_PARALLEL });
}

export function workPlan(values: Values<typeof workOptions & typeof limitOptions>): WorkPlan {
  const limit = (name: Limit) => positiveNumber(name, values[name]);
  return {
    setup: values.setup,
    ...checkFlags(values, MAX_RETRIES),
    startFailing: values["start-failing"],
    parallel: parallelOf(values.parallel),
    limits: {
      minutes: limit("max-minutes"),
      steps: limit("max-steps"),
      tokens: limit("max-tokens"),
      tasks: limit("max-tasks"),
    },
  };
}
