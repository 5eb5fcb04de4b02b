import { useLayoutEffect, useState } from "preact/hooks";
import { queryString } from "./server.ts";

export const VIEWS = ["board", "statistics", "unattended", "pool", "deleted"] as const;

/** What the page shows. It is kept in the address, so that a reload, a bookmark and Back all work. */
export interface Place {
  view: (typeof VIEWS)[number];
  project: string;
  tag: string;
  search: string;
  /** The task whose details are open. */
  task: string;
  /** `add`, `job` or `keys`. With a task, `block` or `edit`. */
  dialog: string;
  /** The project in which `deskhand board` was run. */
  here: string;
}

export type Go = (change: Partial<Place>) => void;

export const CLOSED = { task: "", dialog: "" };

let current = readPlace();
/** True from asking the browser to go back until it has. History must not be written in between. */
let isGoingBack = false;

export function usePlace(): [Place, Go] {
  const [place, setPlace] = useState(current);
  useLayoutEffect(() => {
    // An address that names a task gets the board under it, for Back to return to.
    if (history.state === null) {
      history.replaceState({ depth: 0 }, "", addressOf({ ...current, ...CLOSED }));
      writeHistory();
    }
    addEventListener("popstate", () => {
      if (!isGoingBack) current = readPlace();
      isGoingBack = false;
      writeHistory();
      setPlace(current);
    });
  }, []);
  const go: Go = (change) => {
    current = { ...current, ...change };
    if (!isGoingBack) writeHistory();
    setPlace(current);
  };
  return [place, go];
}

/** Opening a task, a dialog or another view adds an entry, and closing takes those entries back. */
function writeHistory(): void {
  const shown = readPlace();
  const depth: number = history.state?.depth ?? 0;
  const isOpen = Boolean(current.task || current.dialog);
  if (!isOpen && depth > 0) {
    isGoingBack = true;
    history.go(-depth);
  } else if (isOpen && (current.task !== shown.task || !(shown.task || shown.dialog))) {
    history.pushState({ depth: depth + 1 }, "", addressOf(current));
  } else if (current.view !== shown.view) history.pushState({ depth }, "", addressOf(current));
  else history.replaceState({ depth }, "", addressOf(current));
}

function addressOf(place: Place): string {
  return `#${queryString({ ...place })}`;
}

function readPlace(): Place {
  const given = Object.fromEntries(
    [location.search, location.hash.slice(1)].flatMap((part) => [...new URLSearchParams(part)]),
  );
  const { view = "", project = "", tag = "", search = "", task = "", dialog = "", here = "" } = given;
  const known = VIEWS.find((name) => name === view) ?? "board";
  return { view: known, project, tag, search, task, dialog, here };
}
