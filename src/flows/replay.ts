import { everyStep, type Flow, stepsOf } from "./flow.ts";
import type { Written } from "./format.ts";
import type { Values } from "./params.ts";
import { Player, type PlayerOptions, valuesRead } from "./player.ts";
import { type Replay, skipped } from "./report.ts";

export type { Replay, StepReport } from "./report.ts";
export { isFailure } from "./report.ts";

export interface ReplayOptions extends PlayerOptions {
  /** Leaves the window as it is after a failure, for someone who will finish the job. */
  handOver?: boolean;
}

/** Plays a flow once. One that has `each_row` gets one row, of the values that it was loaded with. */
export async function replay(flow: Flow, options: ReplayOptions): Promise<Replay> {
  const player = new Player(flow, options);
  const known = new Map(flow.values);
  const passed = await playWhole(player, flow, known, options.handOver);
  const always = new Set(everyStep([...flow.steps, ...(flow.eachRow ?? []), ...flow.cleanup]));
  const reported = stepsOf(flow).filter((step) => always.has(step) || player.reports.has(step));
  return {
    status: player.status,
    message: player.message,
    values: valuesRead(reported, known),
    steps: reported.map((step) => player.reports.get(step) ?? skipped(step, flow.file)),
    passed,
    deferred: player.unavailable === "at once" || undefined,
  };
}

/** Returns the steps that passed. */
async function playWhole(player: Player, flow: Flow, known: Values, handOver?: boolean): Promise<Written[]> {
  const passed: Written[] = [];
  const isDone = await player.play([...flow.steps, ...(flow.eachRow ?? [])], { known, passed });
  // If no step passed, there is nothing to clean up.
  const mayCleanUp = isDone || (!handOver && player.mayGoOn && passed.length > 0);
  const hasBegunRow = !flow.eachRow || passed.length >= flow.steps.length;
  if (mayCleanUp && !isDone && hasBegunRow) await player.play(flow.recover, { known, part: "recover" });
  if (mayCleanUp && player.mayGoOn) await player.play(flow.cleanup, { known, part: "finally" });
  else player.skip(flow.cleanup, { known, part: "finally" });
  return passed;
}
