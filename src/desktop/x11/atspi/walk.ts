import type { Box, Pixels } from "../../../platform/pixels.ts";
import { oneLine } from "../../../platform/text.ts";
import { overlapOf } from "../../boxes.ts";
import type { TreeNode } from "../../types.ts";
import type { Anchor } from "./anchor.ts";
import type { Bus, Ref } from "./bus.ts";
import { ROLE, ROLE_NAMES, type States, statesIn } from "./roles.ts";
import { sheetCells } from "./sheet.ts";

/** With more children than this, only those in view are asked for: listing a huge table would hang its program. */
const MANY = 300;
/** A spreadsheet's count of cells overflows. */
const COUNTLESS = 2 ** 31 - 1;
const TEXT_LIMIT = 100_000;
const TOOLTIP_LIMIT = 80;
const NAMED_BY_TOOLTIP = new Set(["button", "checkbox", "radio"]);
const CLIPPING = new Set(["menubar", "list", "table", "tree", "document"]);
const ALWAYS_CHECKABLE = new Set(["checkbox", "radio", "switch"]);
const WORTHLESS_UNNAMED = new Set(["group", "image", "text", "alert", "menuitem"]);
const WITH_SELECTION = new Set(["tab", "listitem", "treeitem", "cell"]);

export interface Walk {
  bus: Bus;
  anchor: Anchor;
  /** The window's box. */
  box: Box;
  /** Toolkits put a menu or an open list in the tree of the window that opened it. This picks that part or the rest. */
  floating: boolean | undefined;
  /** How many more objects may be read. */
  left: number;
  capture: (box: Box) => Pixels;
  /** Set by the walk where a spreadsheet would not give its cells. */
  lacksCells?: boolean;
}

interface Place {
  parent?: number;
  parentExtents?: Box;
  anchor: Anchor;
  /** The name of the group around it. */
  group?: string;
  /** What scrolling leaves in view. */
  clip: Box;
  /** Inside a menu or an open list. */
  floating: boolean;
}

interface Seen {
  ref: Ref;
  number: number;
  name: string;
  states: States;
  group?: string;
}

/** What is showing below the anchor, parents first. */
export async function walk(job: Walk): Promise<TreeNode[]> {
  const visits = (await job.bus.children(job.anchor.ref)).map((ref) =>
    visit(job, ref, { anchor: job.anchor, clip: job.box, floating: false }),
  );
  return (await Promise.all(visits)).flat();
}

async function visit(job: Walk, ref: Ref, place: Place): Promise<TreeNode[]> {
  const { bus } = job;
  if (job.left <= 0) return [];
  const states = statesIn(await bus.call(ref, "Accessible.GetState"));
  if (!states.showing || job.left-- <= 0) return [];
  const [number = 0, name = "", count = 0, extents] = await Promise.all([
    bus.call<number>(ref, "Accessible.GetRole"),
    bus.get<string>(ref, "Accessible.Name"),
    bus.get<number>(ref, "Accessible.ChildCount"),
    bus.extents(ref, job.anchor.origin),
  ]);
  const anchor = number === ROLE.rootPane ? realigned(place, extents) : place.anchor;
  const role = ROLE_NAMES.get(number);
  const opens = place.parent === ROLE.comboBox && (role === "list" || role === "tree" || number === ROLE.menu);
  const floating = place.floating || opens || number === ROLE.popupMenu || place.parent === ROLE.menu;
  if (floating && job.floating === false) return [];
  const inside = floating === (job.floating ?? floating);
  const view = floating && !place.floating ? job.box : place.clip;
  const box = overlapOf(anchor.toPixels(extents), view);
  const clips = number === ROLE.scrollPane || number === ROLE.viewport || CLIPPING.has(role ?? "");
  if (clips && !box && inside) return [];

  const isSheet = role === "table" && box && (count === COUNTLESS || count < 0);
  const cells = isSheet && (await sheetCells({ bus, anchor, ref, extents, capture: job.capture }, box));
  if (cells && cells.length === 0) job.lacksCells = true;
  if (cells) return [{ role, name, box }, ...cells];

  const refs = count > MANY ? await childrenInView(job, ref, extents, count) : count > 0 ? await bus.children(ref) : [];
  // Qt's scrolled areas are plain containers.
  const clip = box && (clips || number === ROLE.filler) ? box : view;
  const group = role === "group" ? name : place.group;
  const inner = { parent: number, parentExtents: extents, anchor, group, clip, floating };
  const wanted = role && box && inside && (name || !WORTHLESS_UNNAMED.has(role));
  const [node, ...below] = await Promise.all([
    wanted ? describe(bus, { ref, number, name, states, group: place.group }, role, box) : undefined,
    ...refs.map((child) => visit(job, child, inner)),
  ]);
  if (role === "table" || role === "tree") await numberOneRow(bus, ref, refs, below);
  if (!role && isBackwards(below)) below.reverse();
  if (node?.role !== "combobox") return [...(node ? [node] : []), ...below.flat()];
  // An editable combo box has a field and an arrow as children, but is reported as one control.
  const field = below.flat().find((part) => part.role === "textbox");
  return [field ? { ...node, editable: true, value: field.value, focused: node.focused || field.focused } : node];
}

/** LibreOffice counts from its own content and forgets the menu bar above it. That content fills its parent exactly. */
function realigned({ anchor, parentExtents: parent }: Place, own: Box): Anchor {
  if (parent?.width !== own.width || parent.height !== own.height) return anchor;
  const moved = (box: Box): Box => ({ ...box, x: box.x + parent.x - own.x, y: box.y + parent.y - own.y });
  return { ...anchor, toPixels: (box) => anchor.toPixels(moved(box)) };
}

/** GTK's grids list their children from the last to the first. */
function isBackwards(children: TreeNode[][]): boolean {
  const tops = children.flatMap(([first]) => (first ? [first.box] : []));
  const isAbove = (box: Box, at: number) => at > 0 && box.y + box.height <= (tops[at - 1] as Box).y;
  const isBelow = (box: Box, at: number) => at > 0 && box.y >= (tops[at - 1] as Box).y + (tops[at - 1] as Box).height;
  return tops.some(isAbove) && !tops.some(isBelow);
}

/** Notes on one cell in view which row of the whole table it is in. */
async function numberOneRow(bus: Bus, table: Ref, refs: Ref[], nodes: TreeNode[][]): Promise<void> {
  // The middle one, since the first may be a corner or a half-hidden row.
  const cells = nodes.flatMap(([node], at) => (node?.role === "cell" ? [{ node, ref: refs[at] as Ref }] : []));
  const cell = cells[cells.length >> 1];
  const index = cell && (await bus.call<number>(cell.ref, "Accessible.GetIndexInParent"));
  const row = index === undefined ? undefined : await bus.call<number>(table, "Table.GetRowAtIndex", "i", index);
  if (cell && row !== undefined && row >= 0) cell.node.row = row;
}

/** A large table's headers, and its visible cells, which are found by probing points down its middle. */
async function childrenInView({ bus, anchor }: Walk, ref: Ref, own: Box, count: number): Promise<Ref[]> {
  const range = (from: number, to: number) => Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);
  const probes = range(1, 10).map(async (tenth) => {
    const x = own.x + Math.min(own.width >> 1, 40);
    const y = own.y + Math.round((own.height * tenth) / 10);
    const child = await bus.call<Ref>(ref, "Component.GetAccessibleAtPoint", "iiu", x, y, anchor.origin);
    return (child && (await bus.call<number>(child, "Accessible.GetIndexInParent"))) ?? -1;
  });
  const hits = (await Promise.all(probes)).filter((index) => index >= 0).sort((a, b) => a - b);
  const middle = hits[hits.length >> 1] ?? 0;
  const near = [middle, ...hits.filter((index) => Math.abs(index - middle) <= MANY)];
  const first = Math.min(...near);
  const last = Math.max(...near);
  const margin = Math.ceil((last - first) / 3) + 20;
  const indexes = new Set([...range(0, 20), ...range(Math.max(0, first - margin), Math.min(count, last + margin))]);
  const children = [...indexes].map((index) => bus.call<Ref>(ref, "Accessible.GetChildAtIndex", "i", index));
  return (await Promise.all(children)).filter((child) => child !== undefined);
}

async function describe(bus: Bus, seen: Seen, role: string, box: Box): Promise<TreeNode> {
  const { number, states } = seen;
  const name = seen.name || (NAMED_BY_TOOLTIP.has(role) ? await tooltipOf(bus, seen.ref) : "");
  const node: TreeNode = { role, name, box, enabled: states.enabled || states.sensitive };
  if (states.focused) node.focused = true;
  if (states.selected && WITH_SELECTION.has(role)) node.selected = true;
  const checkable = ALWAYS_CHECKABLE.has(role) || number === ROLE.checkMenuItem || number === ROLE.radioMenuItem;
  if (checkable || states.checked || states.checkable) node.checked = states.checked;
  if (number === ROLE.passwordText) return { ...node, secret: true };
  const value = await readValue(bus, seen, role);
  if (value === undefined) return node;
  // Toolkits name an unlabelled drop-down list after its choice, and Qt an unlabelled field after its group.
  const isBorrowed = (role === "combobox" && name === value) || name === seen.group;
  return { ...node, value, name: isBorrowed ? "" : name };
}

/** Qt gives this text as the program wrote it, which may be HTML. */
async function tooltipOf(bus: Bus, ref: Ref): Promise<string> {
  const tooltip = (await bus.get<string>(ref, "Accessible.Description")) ?? "";
  return oneLine(tooltip.slice(0, 1000).replace(/<\/?\w[^<>]*>/g, " "), TOOLTIP_LIMIT);
}

async function readValue(bus: Bus, { ref, name }: Seen, role: string): Promise<string | undefined> {
  if (role === "combobox") {
    const choice = await bus.call<Ref>(ref, "Selection.GetSelectedChild", "i", 0);
    return (choice && (await bus.get<string>(choice, "Accessible.Name"))) ?? name;
  }
  if (role === "textbox" || role === "spinbutton") {
    const length = await bus.get<number>(ref, "Text.CharacterCount");
    if (length !== undefined) return bus.call(ref, "Text.GetText", "ii", Math.max(0, length - TEXT_LIMIT), length);
  }
  if (role !== "spinbutton" && role !== "slider" && role !== "progressbar") return undefined;
  return (await bus.get<number>(ref, "Value.CurrentValue"))?.toString();
}
