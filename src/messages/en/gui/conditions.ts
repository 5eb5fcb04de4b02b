import { joined, quote } from "./phrases.ts";

const OR_ALIKE = ", or a look-alike that OCR cannot tell from it";

/** What came of an expected state or a wait, and what was seen instead. */
export const conditions = {
  "gui.done_and_seen": ({ done, wanted, isDoubtful }: { done: string; wanted: string; isDoubtful?: boolean }) =>
    `${done}; saw ${wanted}${isDoubtful ? OR_ALIKE : ""}`,
  "gui.done_but_held_before": ({ done, wanted, instead }: { done: string; wanted: string; instead?: string }) =>
    joined(
      `${done}, but ${wanted} held before the action too and was not seen to change, so it proves nothing.`,
      instead,
    ),
  "gui.done_but_failed_on": ({ done, came, wanted }: { done: string; came: string; wanted: string }) =>
    `${done}, but ${came} came instead of ${wanted}.`,
  "gui.done_but_not_seen": (data: {
    done: string;
    wanted: string;
    seen?: string;
    instead?: string;
    reacted: boolean;
    tries: number;
  }) => {
    const nothing = data.tries > 1 ? `Nothing happened in ${data.tries} tries.` : "Nothing happened.";
    return joined(
      `${data.done}, but did not see ${data.wanted}.`,
      data.instead,
      data.seen,
      data.reacted ? undefined : nothing,
    );
  },
  "gui.not_seen": ({ wanted, seen }: { wanted: string; seen?: string }) => joined(`Did not see ${wanted}.`, seen),
  "gui.failed_on": ({ came, wanted }: { came: string; wanted: string }) => `${came} came instead of ${wanted}.`,
  "gui.seen": ({ wanted, isDoubtful }: { wanted: string; isDoubtful?: boolean }) =>
    `saw ${wanted}${isDoubtful ? OR_ALIKE : ""}`,
  "gui.window_came": ({ title }: { title: string }) => `The window ${quote(title)} came up.`,
  "gui.state_unreadable": ({ element }: { element: string }) => `That state of ${element} cannot be read.`,
  "gui.found_state": ({ element, state }: { element: string; state: string }) =>
    `Found ${element} ${state || "with no value"}.`,
  "gui.place_hidden": () => "The place where it may be is covered or minimized.",
  "gui.still_there": () => "It is still there.",
  "gui.nothing_changed": () => "Nothing changed.",
  "gui.no_file": ({ path }: { path: string }) => `There is no file ${path}.`,
  "gui.file_lacks_text": ({ path }: { path: string }) => `${path} does not contain it.`,
  "gui.ambiguous_condition": ({ count }: { count: number }) => `${count} elements match. Add near or nth.`,
  "gui.file_too_large": ({ path, megabytes }: { path: string; megabytes: number }) =>
    `${path} is not a file of at most ${megabytes} MB.`,
  "gui.file_held": ({ path }: { path: string }) => `${path} cannot be read: another program holds it.`,
  "gui.file_unreadable": ({ path, cause }: { path: string; cause: string }) => `${path} cannot be read: ${cause}.`,
};
