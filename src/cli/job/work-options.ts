import { UsageError } from "../../platform/errors.ts";
import { MOST_PARALLEL, type WorkPlan } from "../../runs/spec.ts";
import { toggle, type Values, valued } from "../command.ts";
import { checkFlags, type limitOptions, positiveNumber } from "../options.ts";

const MAX_RETRIES = 20;

/** Shared by `work` and `job add --work`. */
export const workOptions = {
  setup: valued("COMMAND", "work --setup"),
  check: valued("COMMAND", "work --check"),
  retries: valued("N", "work --retries"),
  "start-failing": toggle("work --start-failing"),
  parallel: valued("N", "work --parallel"),
  "max-tasks": valued("N", "work --max-tasks"),
};

type Limit = `max-${"minutes" | "steps" | "tokens" | "tasks"}`;

function parallelOf(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  const digits = given.normalize("NFKC");
  if (/^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= MOST_PARALLEL) return Number(digits);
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
