import type { WindowName } from "./phrases.ts";
import { windowName } from "./phrases.ts";

const STOPPED = "The user stopped the run: the pointer is in the top-left corner of the screen.";
const needsExecute = (name: string) => `${name} can run any command, so it needs execute as well as the whitelist.`;

/** Refusals, stops, and the audit log. */
export const guards = {
  "gui.unavailable": ({ state }: { state: "locked" | "disconnected" }) =>
    `The desktop is ${state}, so it can be neither seen nor worked.`,
  "gui.confirmation_needed": ({ action, rule }: { action: string; rule: string }) =>
    `To ${action} needs confirmation, and nobody is here to give it. The user can allow it with --allow ${JSON.stringify(rule)}.`,
  "gui.declined_because": ({ reason }: { reason: string }) => `The user refused: ${reason}`,
  "gui.declined": () => "The user refused this action.",
  "gui.unanswered": () => "Nobody answered the confirmation on the screen.",
  "gui.stopped": () => STOPPED,
  "gui.stopped_until_resumed": () => `${STOPPED} Do not carry on. The user can lift the stop with: deskhand gui resume`,
  "gui.failsafe_broken": ({ cause }: { cause: string }) =>
    `The failsafe cannot watch the pointer, so the run stops: ${cause}`,
  "gui.cancelled": () => "The action was cancelled.",
  "gui.execute_denied": ({ name }: { name: string }) => `${needsExecute(name)} A rule denies that.`,
  "gui.execute_needed": ({ name }: { name: string }) =>
    `${needsExecute(name)} The user can allow it with --allow execute.`,
  "gui.execute_question": ({ name }: { name: string }) => `${needsExecute(name)} Allow that for this turn?`,
  "gui.execute_declined": ({ name }: { name: string }) => `${needsExecute(name)} The user refused.`,
  "gui.unknown_program": () => "The system does not say which program owns that window, so it cannot be listed.",
  "gui.unlisted": ({ name }: { name: string }) =>
    `${name} is not on the whitelist. The user can add it to gui.whitelist in agent.config.yaml, or with: deskhand gui allow ${/\s/.test(name) ? `"${name}"` : name}`,
  "gui.own_window": () => "That window is Deskhand's own, which no whitelist can allow.",
  "gui.denied": ({ name }: { name: string }) => `A rule denies working ${name}. Do not try to work around this.`,
  "gui.elevated": ({ name }: { name: string }) =>
    `${name} runs as administrator, so Windows would drop the input. Start it without elevation, or Deskhand with it.`,
  "gui.mouse_held": () => "Another Deskhand run holds the mouse. Try again when it has finished.",
  "gui.secret_unlisted": ({ name }: { name: string }) =>
    `${name} is not listed under gui.secrets in agent.config.yaml.`,
  "gui.secret_unset": ({ name }: { name: string }) => `The environment variable ${name} is not set.`,
  "gui.bad_run_id": ({ session }: { session: string }) => `"${session}" is not the id of a run.`,
  "gui.log_unwritable": ({ path, cause }: { path: string; cause: string }) =>
    `The action was refused, because the audit log in ${path} cannot be written (${cause}). Free some disk space, or make the folder writable.`,
  "gui.unfinished": () =>
    "The action began, and no end is recorded: it is still going on, was cut off, or could not be logged. It may have had an effect.",
  "gui.end_not_logged": ({ cause }: { cause: string }) =>
    `(The audit log has the start of this action but not its end: ${cause}.)`,
  "gui.picture_not_saved": ({ cause }: { cause: string }) =>
    `(A picture for the audit log could not be saved: ${cause}.)`,
  "gui.partly_covered": ({ covers }: { covers: WindowName[] }) =>
    `Part of the window is covered by ${covers.map(windowName).join(", ")}.`,
  "gui.bad_arguments": ({ faults }: { faults: { key: string; problem: string }[] }) =>
    `Nothing was done. ${faults.map(({ key, problem }) => `${key || "arguments"}: ${problem}`).join("; ")}.`,
};
