import { changedBoxes } from "../../vision/changes.ts";
import { contains, grow, shift } from "../../vision/pixels.ts";
import { type Remark, remark } from "../remark.ts";
import { type Condition, hasTarget, targetOf } from "../schema.ts";
import { isInput, nameOf, stateOf } from "../see/elements.ts";
import { type Found, isTitled, missesOf } from "../see/locate.ts";
import { compareValue, isChecked, withPlainNewlines } from "../see/state.ts";
import type { Pane } from "../see/view.ts";
import type { Step } from "./step.ts";
import { fieldOf, matchesOf, queryOf } from "./target.ts";

export interface Judgement {
  holds: boolean;
  /** What is there instead. */
  seen(): Promise<Remark | undefined> | Remark | undefined;
  /** Nothing can be told, so neither the condition nor its opposite holds. */
  unknown?: boolean;
  /** It holds as far as OCR can tell, but a look-alike would read the same. */
  isDoubtful?: boolean;
  /** The elements that make it hold. */
  matches?: Found[];
}

/** The captures that a condition is judged on. */
export interface Scene {
  panes: Pane[];
  /** What `change` compares with. */
  before: Pane[];
  /** Leaves out OCR where a window has a tree. */
  quick?: boolean;
}

export async function judge(step: Step, condition: Condition, scene: Scene): Promise<Judgement> {
  if (condition.gone) {
    const inner = await judge(step, condition.gone, { ...scene, quick: false });
    if (inner.unknown) return inner;
    if (!inner.holds && (await isHidden(step, condition.gone, scene))) {
      return { holds: false, unknown: true, seen: () => remark("gui.place_hidden") };
    }
    return { holds: !inner.holds, seen: () => remark("gui.still_there") };
  }
  if (condition.file) return judgeFile(step, condition.file, condition.contains);
  if (condition.change) return { holds: await hasChanged(step, scene), seen: () => remark("gui.nothing_changed") };
  if (hasTarget(condition)) return judgeTarget(step, condition, scene);
  const holds = scene.panes.some(({ window }) => window.kind !== "popup" && isTitled(window.title, condition.window));
  return { holds, seen: () => missesOf(scene.panes, { window: condition.window }) };
}

/** Without a tree, a covered element looks the same as one that is gone. */
async function isHidden(step: Step, condition: Condition, { panes, before }: Scene): Promise<boolean> {
  if (condition.file) return false;
  const minimized = step.windows().filter((window) => window.minimized);
  if (minimized.some(({ title }) => isTitled(title, condition.window))) return true;
  if (!hasTarget(condition)) return false;
  for (const pane of panes) {
    if (pane.isTreeLate && (await pane.elements()).length === 0) return true;
    const needsTree = condition.automation_id !== undefined || !(condition.text ?? condition.template);
    if (needsTree && (await pane.isTreePartial())) return true;
    if (!pane.isObscured || (!condition.template && (await pane.hasWholeTree()))) continue;
    const [found] = (await judge(step, condition, { panes: before, before })).matches ?? [];
    const place = found && shift(found.pane.local(found.element.box), pane.box);
    if (!place || (found.pane.window.id === pane.window.id && pane.isCovered(grow(place, 8 * pane.window.scale))))
      return true;
  }
  return false;
}

/** The file that a condition is about, if any. */
export function fileIn({ file, gone }: Condition): string | undefined {
  return gone ? fileIn(gone) : file;
}

async function judgeFile(step: Step, file: string, part: string | undefined): Promise<Judgement> {
  const watched = await step.watch(file);
  const { stamp, text = "", problem } = watched.look({ read: part !== undefined });
  if (problem) return { holds: false, unknown: true, seen: () => problem };
  if (!stamp || part === undefined)
    return { holds: stamp !== undefined, seen: () => remark("gui.no_file", { path: watched.path }) };
  return {
    holds: withPlainNewlines(text).includes(withPlainNewlines(part)),
    seen: () => remark("gui.file_lacks_text", { path: watched.path }),
  };
}

async function judgeTarget(step: Step, condition: Condition, { panes, quick }: Scene): Promise<Judgement> {
  const stateless = (condition.value ?? condition.enabled ?? condition.checked) === undefined;
  const { query, ref } = await queryOf(step, targetOf(condition));
  const { matches } = await matchesOf(panes, { ...query, partial: stateless && !ref, quick }, ref);
  if (matches.length === 0) return { holds: false, seen: () => missesOf(panes, query) };
  if (stateless) return { holds: true, seen: () => undefined, matches };
  if (matches.length > 1) {
    return { holds: false, unknown: true, seen: () => remark("gui.ambiguous_condition", { count: matches.length }) };
  }
  const found = condition.value === undefined ? (matches[0] as Found) : await fieldOf(matches[0] as Found);
  const { element } = found;
  const likeness = condition.value === undefined ? "same" : await compareValue(found, condition.value);
  const checks = [
    likeness && likeness !== "different",
    condition.enabled === undefined ||
      (element.method === "accessibility" ? (element.enabled ?? true) === condition.enabled : undefined),
    condition.checked === undefined || (!element.mixed && compare(isChecked(found), condition.checked)),
  ];
  const unknown = checks.includes(undefined);
  const seen = () =>
    unknown
      ? remark("gui.state_unreadable", { element: nameOf(element) })
      : remark("gui.found_state", { element: nameOf(element), state: stateOf(element) });
  return { holds: checks.every(Boolean), unknown, seen, matches: [found], isDoubtful: likeness === "doubtful" };
}

function compare(state: boolean | undefined, wanted: boolean): boolean | undefined {
  return state === undefined ? undefined : state === wanted;
}

/** The pointer's own highlight, a focus ring and a blinking caret are not changes. */
async function hasChanged(step: Step, { panes, before }: Scene): Promise<boolean> {
  const titles = (view: Pane[]) =>
    view
      .map(({ window }) => `${window.id} ${window.title}`)
      .sort()
      .join("\n");
  if (titles(panes) !== titles(before)) return true;
  for (const pane of panes) {
    const old = before.find(({ window }) => window.id === pane.window.id) as Pane;
    const facts = async (one: Pane) => (await one.tree()).map((e) => nameOf(e) + stateOf(e)).join("\n");
    // Two partial trees differ by where they were cut.
    const isComparable = !(await old.isTreePartial()) && !(await pane.isTreePartial());
    if (isComparable && (await facts(old)) !== (await facts(pane))) return true;
    const { scale } = pane.window;
    const controls = (await pane.tree()).filter((e) => !isInput(e) && e.role !== "text" && e.box.height < 60 * scale);
    for (const box of changedBoxes(old.pixels, pane.pixels, { ignoreCaret: true, scale })) {
      const place = shift(box, pane.box);
      if (old.isCovered(place) || pane.isCovered(place)) continue;
      const hovered = step.spots.some((spot) => contains(grow(place, 12 * scale), spot)) && box.height < 60 * scale;
      const inner = grow(box, -Math.round(5 * scale));
      if (
        controls.some((control) =>
          contains(control.box, { x: place.x + place.width / 2, y: place.y + place.height / 2 }),
        )
      )
        continue;
      if (!hovered && inner.height > 0 && pane.differsFrom(old, inner)) return true;
      if ((await words(old)) !== (await words(pane))) return true;
    }
  }
  return false;
}

async function words(pane: Pane): Promise<string> {
  return (await pane.text()).map(({ name }) => name.replace(/[^\p{L}\p{N}]/gu, "")).join("");
}
