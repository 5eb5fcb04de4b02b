// The desktop as a whole, of which a run sees only the listed programs.

import type { Window } from "../../desktop/types.ts";
import { sentence } from "../../messages/index.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { assertAvailable } from "../guards/available.ts";
import { identitiesOf, programName, refersTo } from "../guards/whitelist.ts";
import { brief } from "../see/elements.ts";
import { isTitled } from "../see/locate.ts";
import type { Step } from "./step.ts";

export interface WindowList {
  windows: { program: string; listed: boolean; title?: string; box?: Box }[];
  text: string;
}

export function listWindows(step: Step): WindowList {
  const { desktop, guard, secrets } = step.run;
  assertAvailable(desktop);
  const all = desktop.windows();
  const mine = step.windows(all);
  const rows = all
    .filter((window) => window.kind !== "popup" && !guard.isOwn(window))
    .map((window) => {
      const facts = { program: programName(window.program), listed: guard.isListed(step, window.program) };
      if (!guard.allows(step, window))
        return {
          facts,
          line: sentence("gui.window_withheld", facts),
        };
      const title = secrets.redact(window.title);
      const marks = [
        window.kind === "dialog" && "dialog",
        window.minimized && "minimized",
        window.hung === true && "not responding",
        window.elevated && "elevated",
        mine.includes(window) && "chosen",
      ] as const;
      return {
        facts: { ...facts, title, box: window.box },
        line: sentence("gui.window_line", {
          title: brief(title),
          program: facts.program,
          marks: marks.filter((mark) => mark !== false),
        }),
      };
    });
  const text = [
    ...(rows.length > 0 ? new Set(rows.map(({ line }) => line)) : [sentence("gui.no_window_open")]),
    sentence("gui.whitelist_line", { entries: guard.entries(step) }),
  ].join("\n");
  return { windows: rows.map(({ facts }) => facts), text };
}

/** By part of its title, or by its program. An unlisted window is found only by its program, so that titles cannot be guessed. */
export async function findWindow(step: Step, wanted: string): Promise<Window> {
  const { desktop, guard } = step.run;
  assertAvailable(desktop);
  const all = desktop.windows().filter(({ kind }) => kind !== "popup");
  const listed = all.filter((window) => guard.isListed(step, window.program) && !guard.isOwn(window));
  const isRunBy = ({ program }: Window): boolean => identitiesOf(program).some((file) => refersTo(wanted, file));
  const tiers =
    wanted === ""
      ? [listed]
      : [
          listed.filter(({ title }) => title.toLowerCase() === wanted.toLowerCase()),
          listed.filter(isRunBy),
          listed.filter(({ title }) => isTitled(title, wanted)),
        ];
  const matches = tiers.find((tier) => tier.length > 0) ?? [];
  const mains = matches.filter(({ owner }) => !matches.some(({ id }) => id === owner));
  if (mains.length > 1) throw new Failure("gui.ambiguous_window", { count: mains.length, titles: titlesOf(mains) });
  const found = mains[0] ?? all.find((window) => isRunBy(window) && !guard.isOwn(window)) ?? all.find(isRunBy);
  if (found) return found;
  const others = new Set(
    all.filter((window) => !listed.includes(window) && !guard.isOwn(window)).map(({ program }) => programName(program)),
  );
  const unlisted = [...others];
  const blindness = all.some(({ program }) => program.pid === 0) && desktop.missingLibrary();
  if (blindness) throw blindness;
  if (listed.length === 0) throw new Failure("gui.no_listed_window", { unlisted });
  throw new Failure("gui.no_such_window", { wanted: brief(wanted), titles: titlesOf(listed), unlisted });
}

export function titlesOf(windows: Window[]): string[] {
  return windows.map(({ title }) => brief(title));
}
