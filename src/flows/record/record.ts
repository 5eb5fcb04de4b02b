// `flow record`: opens the program, watches the person, and writes the flow.
import type { Setup } from "../../config/load.ts";
import { callerFrom } from "../../gui/guards/caller.ts";
import { type Hands, openHands } from "../../gui/hands.ts";
import { remark } from "../../gui/remark.ts";
import type { Action } from "../../gui/schema.ts";
import { type Caller, succeeded } from "../../gui/types.ts";
import { Failure } from "../../platform/errors.ts";
import type { Policy } from "../../policy/decide.ts";
import { declare, FlowFiles } from "../files.ts";
import { ROW_NUMBER, type Written } from "../format.ts";
import { toYaml } from "../write.ts";
import type { Offer } from "./columns.ts";
import { type Recorded, type Recording, stepsFrom } from "./steps.ts";
import { MAX_GESTURES, watch } from "./watch.ts";

export interface RecordOptions extends Pick<Caller, "ask"> {
  setup: Setup;
  session: string;
  /** The program's name or path. It is started unless it is running. */
  app: string;
  /** Ends the recording. What was done until then is kept. */
  stop: AbortSignal;
  onReady(): void;
  onStopped(): void;
}

/** The first step of the result opens the program. */
export async function record({
  setup,
  session,
  app,
  stop,
  ask,
  onReady,
  onStopped,
}: RecordOptions): Promise<Recording> {
  const { home, project, configFile, config } = setup;
  const policy: Policy = { permissions: config.permissions, mode: "ask", project, home, configFile };
  const ruled = callerFrom(policy, { turn: session, signal: stop, ask });
  // The person named the program and does the clicking, so there is nothing to confirm. The whitelist still holds.
  const caller: Caller = {
    ...ruled,
    permit: (group, name) =>
      group === "gui" && ruled.permit(group, name) === "ask" ? "allow" : ruled.permit(group, name),
  };
  const hands = await openHands({ session, home, project, config: config.gui });
  try {
    const program = await hands.admit(app, caller);
    const opening = await open(hands, app, program, caller);
    return await hands.inspect(undefined, caller, async (_, step) => {
      const watched = await watch(step, program, stop, onReady);
      onStopped();
      const { steps, notes } = await stepsFrom(step, program, watched);
      const { cutShort } = watched;
      if (cutShort === "full") notes.push(remark("flows.recording_full", { limit: MAX_GESTURES }));
      else if (cutShort) notes.push(remark("flows.recording_cut_short", { cause: cutShort }));
      if (steps.length === 0) throw new Failure("flows.nothing_recorded", { program, notes });
      return { steps: [{ action: opening }, ...steps], notes };
    });
  } finally {
    await hands.close();
  }
}

async function open(hands: Hands, app: string, program: string, caller: Caller): Promise<Action> {
  const { windows } = await hands.listWindows(caller);
  const isRunning = windows.some((window) => window.program.toLowerCase() === program.toLowerCase());
  const action: Action = isRunning
    ? { name: "focus", args: { window: program } }
    : { name: "launch", args: { program: app } };
  const outcome = await hands.perform(action, caller);
  if (!succeeded(outcome)) throw new Failure("flows.cannot_record", { program, cause: outcome.message });
  return action;
}

export interface Drafting {
  path: string;
  session: string;
  app: string;
  /** The values that become columns. With any, the flow has `each_row`. */
  offers: Offer[];
  /** Further values that become parameters, by name, and are their defaults. */
  params: Record<string, string>;
  /** Gets what the person should be told. */
  notes: Recording["notes"];
}

/** The flow's text, and all the files that it needs. */
export function draftFlow(steps: Recorded[], { path, session, app, offers, params, notes }: Drafting): FlowFiles {
  const files = new FlowFiles(path, session);
  const values = new Map(Object.entries(params));
  const written = steps.map((step, at): Written => {
    const one = files.toStep(step.action, at, values);
    const offer = offers.find((offered) => offered.step === step);
    if (!offer) return one;
    const args = one[step.action.name] as Written;
    const key = ["checked", "value", "text"].find((name) => name in args) as string;
    // A value that went into the same row of a sheet as it has in the data means that each row is to.
    const column = /^[A-Z]+/.exec(String(args.cell))?.[0];
    const cell = args.cell === `${column}${offer.row}` && { cell: `${column}\${${ROW_NUMBER}}` };
    if (args.cell && !cell) notes.push(remark("flows.recorded_fixed_cell", { cell: String(args.cell) }));
    return { ...one, [step.action.name]: { ...args, ...cell, [key]: `\${${offer.name}}` } };
  });
  // A value that was never typed must not cost the person their recording.
  const used = [...values].filter(([name, value]) => {
    const isUsed = JSON.stringify(written).includes(`\${${name}}`);
    if (!isUsed) notes.push(remark("flows.value_not_typed", { name, value }));
    return isUsed;
  });
  const rowStart = offers.length > 0 ? firstOfRow(steps, offers) : steps.length;
  files.setFlow(
    toYaml({
      programs: [app],
      params: declare(Object.fromEntries(used), written),
      steps: written.slice(0, rowStart),
      eachRow: written.slice(rowStart),
      // It closes the message or the list that a bad row has left open, in most programs.
      recover: offers.length > 0 ? [{ key: "Escape" }] : [],
      cleanup: [],
    }),
  );
  return files;
}

/** Opening the program and signing in happen once. Signing in ends with the click or key after the password. */
function firstOfRow(steps: Recorded[], offers: Offer[]): number {
  const firstValue = Math.min(...offers.map(({ step }) => steps.indexOf(step)));
  const secret = steps.slice(0, firstValue).findLastIndex(({ action }) => action.name === "type" && action.args.secret);
  const confirming = steps.findIndex(({ label }, at) => at > secret && label === undefined);
  return confirming < 0 ? firstValue : Math.min(firstValue, confirming + 1);
}
