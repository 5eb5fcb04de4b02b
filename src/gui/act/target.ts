import type { Window } from "../../desktop/types.ts";
import type { Candidate, Obstacle } from "../../messages/en/gui/phrases.ts";
import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import { readTemplate } from "../../vision/codec.ts";
import { bottom, centre, contains, grow, right } from "../../vision/pixels.ts";
import { describeTarget } from "../describe.ts";
import { blocks } from "../guards/modal.ts";
import { type Remark, remark } from "../remark.ts";
import type { Target } from "../schema.ts";
import { brief, isInput, isLabel, nameOf } from "../see/elements.ts";
import { type Found, missesOf, type Query, search } from "../see/locate.ts";
import { type Ref, resolveRef, rowsOf } from "../see/refs.ts";
import { isCellQuery } from "../see/tables/find-cell.ts";
import { findTemplate } from "../see/templates.ts";
import type { Pane } from "../see/view.ts";
import { unexpected } from "./expected-windows.ts";
import { ITEM_ROLES, placesToScroll, type Scroller, scrollTo } from "./scrolling.ts";
import type { Step } from "./step.ts";

/** A target counts as still if it looks the same after this long. */
const STILL_MS = 25;

export interface Aim extends Found {
  point: Point;
  /** The look in which it was found. */
  panes: Pane[];
}

/** A target with its ref resolved and its template loaded. */
interface Sought {
  target: Target;
  query: Query;
  ref?: Ref;
}

export async function queryOf(step: Step, target: Target): Promise<{ query: Query; ref?: Ref }> {
  const { ref: name, template, text, role, near, automation_id, window, nth, row, column, cell } = target;
  if (name) {
    const ref = step.run.refs.get(name);
    return { query: ref.query, ref };
  }
  const query = { text, role: role?.toLowerCase(), near, automation_id, window, nth, row, column, cell };
  if (!template) return { query };
  if (!step.config.locate.includes("template")) throw new Failure("gui.templates_off");
  const path = findTemplate(template, { folder: step.caller.folder, project: step.run.project });
  await step.checkRead(path);
  return { query: { ...query, template: await readTemplate(path) } };
}

/** What a target stands for in these windows, before and after `nth`. */
export async function matchesOf(panes: Pane[], query: Query, ref?: Ref): Promise<{ all: Found[]; matches: Found[] }> {
  const all = ref ? await resolveRef(panes, ref, query) : await search(panes, query);
  return { all, matches: query.nth ? all.slice(query.nth - 1, query.nth) : all };
}

/** A label stands for the field beside it, where a field is what the action needs. */
export async function fieldOf(found: Found): Promise<Found> {
  if (!isLabel(found.element)) return found;
  const beside = await search([found.pane], { near: found.element.name, quick: true });
  return beside.length === 1 && beside[0] && isInput(beside[0].element) ? beside[0] : found;
}

export interface AimOptions {
  /** The action in words, for the confirmation. Without it nothing is asked, and the target need not be reachable. */
  preview?(name: string): string;
  field?: boolean;
  /** A target that is not in view is looked for in the window's lists and tables. */
  scrolls?: boolean;
}

/** Finds a target for the pointer, and notes it for the log. */
export async function aimAt(
  step: Step,
  target: Target,
  preview: (name: string) => string,
  field = false,
): Promise<Aim> {
  const found = await aim(step, target, { preview, field, scrolls: true });
  await step.begin(found.panes, found);
  return found;
}

/** Waits until the target is there, enabled, uncovered and still. After a confirmation it starts over. */
export async function aim(step: Step, target: Target, { preview, field, scrolls }: AimOptions): Promise<Aim> {
  const what = describeTarget(target);
  const patience = step.config.timeout * 1000;
  let { query, ref } = await queryOf(step, target);
  let since = performance.now();
  let hasScrolled = !scrolls;
  let previous: Aim | undefined;
  let approved: string | undefined;
  for (let looks = 1; ; looks++) {
    const panes = await step.lookInFront();
    if (await step.interrupt(panes)) {
      since = performance.now();
      continue;
    }
    const { allowed, surprise } = await sortWindows(step, panes, { target, query, ref });
    if (surprise) {
      if (step.input.sent || performance.now() - since > patience) throw unexpected(surprise);
      await step.pause(remark("gui.awaited_window", { title: brief(surprise.title) }).message, 50);
      continue;
    }
    const { found, miss } = await findOne(step, allowed, { target, query, ref });
    const chosen = found && field && !target.offset ? await fieldOf(found) : found;
    const now = chosen && { ...chosen, panes, point: pointOf(chosen, target) };
    if (now && !preview) return now;
    const obstacle = now ? await obstacleTo(step, now, previous) : { kind: "absent" as const };
    previous = now;
    if (obstacle && (preview || isCellQuery(query)) && (!now || panes.some((pane) => pane.isCovered(now.element.box))))
      await leaveTooltip(step, panes);
    if (now && preview && !obstacle) {
      const name = nameOf(now.element);
      if (approved && approved !== name) throw new Failure("gui.target_changed", { approved, element: name });
      const spot = target.offset ? grow({ ...now.point, width: 0, height: 0 }, 12) : now.element.box;
      const wasAsked = await step.confirm(now.pane.window, preview(name), spot);
      if (!wasAsked) return now;
      approved = name;
      previous = undefined;
      since = performance.now();
    } else if (obstacle) {
      // Plain text may simply not have come yet, so lists are searched for it only when the time is up.
      const isLate = performance.now() - since >= patience;
      const mayScroll = isLate || isCellQuery(query) || ITEM_ROLES.includes(query.role ?? "");
      const places = now || hasScrolled || !mayScroll ? [] : await placesToScroll(step, allowed, query);
      if (places.length > 0) {
        const reached = await scrollAny(step, places, query, preview?.(what) ?? `scroll to ${what}`);
        query = reached ?? query;
        hasScrolled = true;
        if (reached) since = performance.now();
        continue;
      }
      const awaited = remark("gui.awaited", { target: what, obstacle });
      // On a slow machine one look can use up the time, and it takes two to see that a target is still.
      if (!isLate || (now && looks < 3)) await step.pause(awaited.message, 50);
      else if (now) throw new Failure("gui.waited_in_vain", { awaited });
      else throw new Failure("gui.not_found", { target: what, seen: await miss() });
    }
  }
}

async function scrollAny(step: Step, places: Scroller[], query: Query, preview: string): Promise<Query | undefined> {
  await step.takeMouse();
  for (const place of places) {
    await step.confirm(place.pane.window, preview, place.area);
    const found = await scrollTo(step, place, query);
    if (found) return found;
  }
  return undefined;
}

/**
 * A window that was not expected is taken to be meant if the target names it, or is in it and in no other.
 * Otherwise it is left out of the search and, if it is a dialog, stops the step.
 */
async function sortWindows(step: Step, panes: Pane[], sought: Sought): Promise<{ allowed: Pane[]; surprise?: Window }> {
  const surprises = step.surprises();
  const strangers = panes.filter(({ window }) => surprises.some(({ id }) => id === window.id));
  if (strangers.length === 0) return { allowed: panes };
  const known = panes.filter((pane) => !strangers.includes(pane));
  const has = async (some: Pane[]) => (await matchesOf(some, sought.query, sought.ref)).all[0];
  const inStranger = sought.target.point ? undefined : await has(strangers);
  // The dialog may hide the very thing that was meant, so the windows are also searched as they were before it.
  const earlier = known.flatMap(({ window }) => step.run.uncoveredPanes.get(window.id)?.seenBy(step.viewContext) ?? []);
  if (inStranger && !(await has(known)) && !(await has(earlier))) {
    step.run.expected.add([inStranger.pane.window]);
    return { allowed: panes };
  }
  return { allowed: known, surprise: strangers.find(({ window }) => window.kind === "dialog")?.window };
}

/** A tooltip covers its neighbours while the pointer rests, so the pointer is moved away. An open menu stays open. */
async function leaveTooltip(step: Step, panes: Pane[]): Promise<void> {
  const { desktop } = step.run;
  const pointer = desktop.pointer();
  const under = panes.find(({ box }) => contains(box, pointer))?.window;
  const hasTooltip = panes.some(({ window }) => window.kind === "popup" && window.id !== desktop.focused()?.id);
  if (!under || under.kind === "popup" || !hasTooltip || !step.run.lock.tryTake()) return;
  const corner = { x: right(under.box) - 3, y: bottom(under.box) - 3 };
  if (!step.input.coverAt(corner, under)) await step.input.moveTo(corner, under);
}

async function findOne(
  step: Step,
  panes: Pane[],
  { target, query, ref }: Sought,
): Promise<{ found?: Found; miss(): Promise<Remark | undefined> }> {
  if (target.point) return { found: step.run.screenshots.resolve(target.point, panes), miss: async () => undefined };
  const { all, matches } = await matchesOf(panes, query, ref);
  if (matches.length > 1) {
    const candidates = await Promise.all(matches.slice(0, 12).map((match) => candidate(step, match)));
    throw new Failure("gui.ambiguous_target", { count: matches.length, target: describeTarget(target), candidates });
  }
  if (ref && matches.length === 0 && !panes.some(({ window }) => window.id === query.windowId)) {
    throw new Failure("gui.ref_window_closed", { ref: target.ref });
  }
  const miss = async () => {
    if (ref) return remark("gui.ref_stale");
    return all.length > 0 ? remark("gui.no_nth", { count: all.length, nth: query.nth }) : missesOf(panes, query);
  };
  return { found: matches[0], miss };
}

async function candidate(step: Step, { element, pane }: Found): Promise<Candidate> {
  const spot = centre(element.box);
  const rows = await rowsOf(pane);
  const row = rows.find((one) => one.element.name === element.name && contains(one.element.box, spot));
  const before = rows.findLast(
    ({ element: { box, name } }) =>
      name && name !== element.name && box.x < element.box.x && box.y <= spot.y && box.y + box.height >= spot.y,
  );
  return {
    element: nameOf(element),
    ref: row && step.run.refs.name(row.ref),
    after: before && brief(before.element.name),
    x: spot.x - pane.box.x,
    y: spot.y - pane.box.y,
  };
}

export function pointOf({ element, pane }: Found, { offset = { x: 0, y: 0 } }: Target): Point {
  const { scale } = pane.window;
  const { x, y } = centre(element.box);
  // A check box is often laid out much wider than the part of it that takes a click.
  const isMark = element.role === "checkbox" || element.role === "radio";
  const start = isMark ? Math.min(x, element.box.x + Math.round(10 * scale)) : x;
  return { x: start + Math.round(offset.x * scale), y: y + Math.round(offset.y * scale) };
}

async function obstacleTo(step: Step, now: Aim, previous: Aim | undefined): Promise<Obstacle | undefined> {
  const { element, pane, point } = now;
  if (element.enabled === false) return { kind: "disabled" };
  if (!contains(pane.box, point)) return { kind: "outside" };
  const { desktop } = step.run;
  const modal = now.panes.find(({ window }) => window.modal && blocks(window, pane.window, desktop.windows()))?.window;
  if (modal) return { kind: "blocked", title: brief(modal.title) };
  const cover = step.input.coverAt(point, pane.window);
  if (cover) return { kind: "covered", cover };
  if (previous?.point.x === point.x && previous.point.y === point.y) return undefined;
  await step.sleep(STILL_MS - (performance.now() - pane.time));
  return (await step.stillShows(pane, grow(element.box, 2))) ? undefined : { kind: "moving" };
}
