import type { Box } from "../../../platform/pixels.ts";
import { overlapOf } from "../../boxes.ts";
import type { Reading } from "../trees/reading.ts";
import { HEADING } from "../trees/tidy.ts";
import { nodeFrom, roleOf, type UiaElement } from "./element.ts";
import { UIA_CONTROL_TYPES as TYPE } from "./ids.ts";

const SKIPPED = new Set([
  TYPE.UIA_TitleBarControlTypeId,
  TYPE.UIA_ScrollBarControlTypeId,
  TYPE.UIA_SeparatorControlTypeId,
  TYPE.UIA_ThumbControlTypeId,
]);
/** Roles whose children only repeat the name. An open menu or list is a window of its own. */
const LEAVES = new Set(["menuitem", "button", "link", "checkbox", "radio", "textbox", "slider", "progressbar"]);
/** These may have a text field inside, and are one control to a person. */
const WITH_FIELD = new Set(["combobox", "spinbutton"]);
const CLIPPING = new Set(["list", "table", "tree", "document"]);
/** Programs give these roles both to a table's parts and to the rows that hold those. */
const ROW_OR_PART = new Set(["cell", "listitem", HEADING]);
const MAX_DEPTH = 128;

/** What an element takes over from those around it. */
interface Place {
  /** What scrolling leaves in view. */
  clip: Box;
  depth: number;
  /** The name of the nearest element that was listed. */
  label?: string;
  isInSelectedRow?: boolean;
}

/** Adds what shows of a window to the reading, parents first. */
export function walkUia(root: UiaElement | undefined, reading: Reading): void {
  if (root?.box) visit(root, { clip: root.box, depth: 0 }, reading);
}

function visit(element: UiaElement, place: Place, reading: Reading): void {
  if (element.isElsewhere || SKIPPED.has(element.type ?? 0) || !reading.mayGoOn()) return;
  const role = roleOf(element);
  const box = element.box && overlapOf(element.box, place.clip);
  const clips = CLIPPING.has(role ?? "") || element.type === TYPE.UIA_PaneControlTypeId;
  // A tree's item may be out of view while those below it show.
  if (element.box && !box && role && role !== "treeitem" && role !== "group") return;
  const inner = { ...place, clip: box && clips ? box : place.clip, depth: place.depth + 1 };
  const childrenOf = () => {
    const children = place.depth < MAX_DEPTH ? element.children() : undefined;
    reading.isPartial ||= !children;
    return children ?? [];
  };
  const visitAll = (children: UiaElement[], more?: Partial<Place>) => {
    for (const child of children) visit(child, { ...inner, ...more }, reading);
  };
  if (!role || !box) {
    visitAll(childrenOf());
    return;
  }

  const node = nodeFrom(element, role, box);
  if (WITH_FIELD.has(role)) {
    const field = childrenOf().find((child) => roleOf(child) === "textbox" && !child.isElsewhere);
    const whole = field ? nodeFrom(withField(element, field), role, box) : node;
    reading.add(field && role === "combobox" ? { ...whole, editable: true } : whole);
  } else if (ROW_OR_PART.has(role)) {
    const children = childrenOf();
    if (isRow(role, children)) visitAll(children, { isInSelectedRow: element.isSelected });
    else {
      reading.add(role === "cell" && place.isInSelectedRow ? { ...node, selected: true } : node);
      visitAll(role === "listitem" ? children : children.filter(isWorkable), { label: node.name });
    }
  } else {
    if (role !== "text" || node.name !== place.label) reading.add(node);
    if (!LEAVES.has(role)) visitAll(childrenOf(), { label: node.name });
  }
}

function withField(control: UiaElement, field: UiaElement): UiaElement {
  const { value = control.value, hasFocus, isPassword } = field;
  return { ...control, value, isPassword, hasFocus: control.hasFocus || hasFocus };
}

function isRow(role: string, children: UiaElement[]): boolean {
  return children.some((child) => roleOf(child) === HEADING || (role !== HEADING && roleOf(child) === "cell"));
}

/** In a cell or a heading, a text only repeats its name. A button or an open editor is there to be worked. */
function isWorkable(element: UiaElement): boolean {
  const role = roleOf(element) ?? "";
  return LEAVES.has(role) || WITH_FIELD.has(role);
}
