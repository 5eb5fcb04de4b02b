import type { Candidate, Obstacle } from "../../messages/en/gui/phrases.ts";
import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import { readTemplate } from "../../vision/codec.ts";
import { bottom, centre, contains, crop, grow, right, shift } from "../../vision/pixels.ts";
import { assertDistinct } from "../../vision/template.ts";
import { describeTarget } from "../describe.ts";
import { type Remark, remark } from "../remark.ts";
import type { Condition, Target } from "../schema.ts";
import { brief, isInput, isLabel, nameOf } from "../see/elements.ts";
import { type Found, missesOf, type Query, search } from "../see/locate.ts";
import { describe, type Ref, rowsOf } from "../see/snapshot.ts";
import { findTemplate } from "../see/templates.ts";
import type { Pane } from "../see/view.ts";
import type { Step } from "./step.ts";

/** A target counts as still if it looks the same after this long. */
const STILL_MS = 25;

export interface Aim extends Found {
  point: Point;
  /** The look in which it was found. */
  panes: Pane[];
}

export async function queryOf(step: Step, target: Target): Promise<{ query: Query; ref?: Ref }> {
  const { ref: name, template, text, role, near, window, nth } = target;
  if (name) {
    const ref = step.run.refs.get(name);
    return { query: ref.query, ref };
  }
  const query = { text, role: role?.toLowerCase(), near, window, nth };
  if (!template) return { query };
  if (!step.config.locate.includes("template")) throw new Failure("gui.templates_off");
  const path = findTemplate(template, { folder: step.caller.folder, project: step.run.project });
  await step.checkRead(path);
  return { query: { ...query, template: await readTemplate(path) } };
}

/** What a target stands for in these windows, before and after `nth` or a ref's place among its look-alikes. */
export async function matchesOf(panes: Pane[], query: Query, ref?: Ref): Promise<{ all: Found[]; matches: Found[] }> {
  const pane = ref && panes.find(({ window }) => window.id === query.windowId);
  const key = JSON.stringify(ref?.query);
  const rows = pane ? (await rowsOf(pane, ref.ocr)).filter((row) => JSON.stringify(row.ref.query) === key) : [];
  // A ref whose row is no longer in the snapshot is searched for, since OCR may read a letter differently this time.
  const all =
    pane && rows.length > 0 ? rows.map(({ element }) => ({ element, pane, score: 1 })) : await search(panes, query);
  if (ref && all.length !== ref.twins) return { all, matches: [] };
  const index = ref ? ref.index : query.nth && query.nth - 1;
  return { all, matches: index === undefined ? all : all.slice(index, index + 1) };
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
}

/** Waits until the target is there, enabled, uncovered and still. After a confirmation it starts over. */
export async function aim(step: Step, target: Target, { preview, field }: AimOptions): Promise<Aim> {
  const what = describeTarget(target);
  let deadline = performance.now() + step.config.timeout * 1000;
  let previous: Aim | undefined;
  let approved: string | undefined;
  for (;;) {
    const panes = await step.lookInFront();
    const { found, miss } = await findOne(step, panes, target);
    const chosen = found && field && !target.offset ? await fieldOf(found) : found;
    const now = chosen && { ...chosen, panes, point: pointOf(chosen, target) };
    if (now && !preview) return now;
    const obstacle = now ? await obstacleTo(step, now, previous) : { kind: "absent" as const };
    previous = now;
    if (obstacle && preview && (!now || panes.some((pane) => pane.isCovered(now.element.box))))
      await leaveTooltip(step, panes);
    if (now && preview && !obstacle) {
      const name = nameOf(now.element);
      if (approved && approved !== name) throw new Failure("gui.target_changed", { approved, element: name });
      const spot = target.offset ? grow({ ...now.point, width: 0, height: 0 }, 12) : now.element.box;
      const wasAsked = await step.confirm(now.pane.window, preview(name), spot);
      if (!wasAsked) return now;
      approved = name;
      previous = undefined;
      deadline = performance.now() + step.config.timeout * 1000;
    } else if (obstacle) {
      const awaited = remark("gui.awaited", { target: what, obstacle });
      if (performance.now() < deadline) await step.pause(awaited.message, 50);
      else if (now) throw new Failure("gui.waited_in_vain", { awaited });
      else throw new Failure("gui.not_found", { target: what, seen: await miss() });
    }
  }
}

/** A tooltip covers its neighbours while the pointer rests, so the pointer is moved away. An open menu stays open. */
async function leaveTooltip(step: Step, panes: Pane[]): Promise<void> {
  const { desktop } = step.run;
  const pointer = desktop.pointer();
  const under = panes.find(({ box }) => contains(box, pointer))?.window;
  const hasTooltip = panes.some(({ window }) => window.kind === "popup" && window.id !== desktop.focused()?.id);
  if (!under || under.kind === "popup" || !hasTooltip) return;
  const corner = { x: right(under.box) - 3, y: bottom(under.box) - 3 };
  if (!step.input.coverAt(corner, under)) await step.input.moveTo(corner, under);
}

async function findOne(
  step: Step,
  panes: Pane[],
  target: Target,
): Promise<{ found?: Found; miss(): Promise<Remark | undefined> }> {
  if (target.point) return { found: step.run.screenshots.resolve(target.point, panes), miss: async () => undefined };
  const { query, ref } = await queryOf(step, target);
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

function pointOf({ element, pane }: Found, { offset = { x: 0, y: 0 } }: Target): Point {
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
  const cover = step.input.coverAt(point, pane.window);
  if (cover) return { kind: "covered", cover };
  if (previous?.point.x === point.x && previous.point.y === point.y) return undefined;
  await step.sleep(STILL_MS - (performance.now() - pane.time));
  return (await step.stillShows(pane, grow(element.box, 2))) ? undefined : { kind: "moving" };
}

/** The target as a flow can keep it: by role and text, or else by a picture of it. */
export async function durableTarget(step: Step, target: Target, { element, pane, panes }: Aim): Promise<Target> {
  if (!target.ref && !target.point) return target;
  const offset = target.offset && { offset: target.offset };
  const named = describe(element);
  if (named.text ?? named.near) {
    const twins = await search(panes, named);
    const index = twins.findIndex((twin) => twin.pane === pane && contains(twin.element.box, centre(element.box)));
    if (index >= 0) return { ...named, ...(twins.length > 1 && { nth: index + 1 }), ...offset };
  }
  // A field is named by its role if possible, since a template of it would include its present content.
  const { role } = element;
  if (isInput(element) && element.method === "accessibility" && (await search(panes, { role })).length === 1)
    return { role, ...offset };
  const { scale } = pane.window;
  for (const margin of [0, 16, 48, 120]) {
    const box = grow(element.box, Math.round(margin * scale));
    const template = { pixels: crop(pane.pixels, shift(box, { x: -pane.box.x, y: -pane.box.y })), scale };
    try {
      assertDistinct(template.pixels);
    } catch {
      continue;
    }
    const twins = await search(panes, { template });
    const [only] = twins;
    if (!only || twins.length > 1) continue;
    // If the window's edge clipped the template, its centre is no longer the target's.
    const from = centre(only.element.box);
    const to = centre(element.box);
    const x = (to.x - from.x) / scale + (target.offset?.x ?? 0);
    const y = (to.y - from.y) / scale + (target.offset?.y ?? 0);
    const path = await step.run.audit.saveTemplate(template.pixels, scale);
    return { template: path, ...((x || y) && { offset: { x: Math.round(x), y: Math.round(y) } }) };
  }
  return target;
}

export function durableCondition(step: Step, { ref, gone, fail_on, ...rest }: Condition): Condition {
  const known = ref ? step.run.refs.get(ref) : undefined;
  const { windowId: _, template: __, ...named } = known?.query ?? {};
  return {
    ...named,
    ...(known && known.twins > 1 && { nth: known.index + 1 }),
    ...rest,
    ...(gone && { gone: durableCondition(step, gone) }),
    ...(fail_on && { fail_on: durableCondition(step, fail_on) }),
  };
}
