import type { Box } from "../../../platform/pixels.ts";
import { boxOf, type Handle, type Rect, user32 } from "../../../platform/win32/api.ts";
import { overlapOf } from "../../boxes.ts";
import type { TreeNode } from "../../types.ts";
import { GA, GetAncestor, handlesIn, IsWindowVisible, rectOf } from "../handles.ts";
import {
  type Accessible,
  accessibleOf,
  childrenOf,
  locationOf,
  numberOf,
  OBJID,
  textOf,
  windowOf,
  withObjects,
} from "./accessible.ts";
import { classicControl, windowText } from "./classic.ts";
import { nodeOf, ROLE, roleNamed, STATE, toScreen } from "./roles.ts";

const GetClientRect = user32("BOOL GetClientRect(HWND, _Out_ RECT *)");
const ClientToScreen = user32("BOOL ClientToScreen(HWND, _Inout_ POINT *)");

/** Roles whose children only repeat the name. An open menu or list is a window of its own. */
const LEAVES = new Set(["menuitem", "combobox", "button", "link", "checkbox", "radio"]);
const NEED_NAMES = new Set(["text", "group", "image", "menuitem"]);
const MAX_DEPTH = 64;
const LONG_VALUE = 4000;

/** The window that a node is in, the part of it that shows, and where its coordinates are on the screen. */
interface Scope {
  handle: Handle;
  clip: Box;
  place(box: Box): Box;
}

/** What shows of a window, up to `limit` nodes. */
export function readTree(window: Handle, limit: number): TreeNode[] {
  const nodes = new Map<string, TreeNode>();
  const full = () => nodes.size >= limit;
  // A toolkit may offer a control both in its parent's tree and by the control's own window.
  const add = (node: TreeNode) => full() || nodes.set(JSON.stringify([node.role, node.name, node.box]), node);

  function visit(item: Accessible, scope: Scope, depth = 0): void {
    const { handle, clip, place } = scope;
    if (full() || depth > MAX_DEPTH) return;
    const state = numberOf(item, "get_accState");
    if (state & (STATE.INVISIBLE | STATE.OFFSCREEN)) return;
    const number = numberOf(item, "get_accRole");
    // Child windows are reached by their handles, which spares asking each for its title bar, menu and scroll bars.
    if (number === ROLE.WINDOW && depth > 0 && windowOf(item) !== handle) return;
    const role = roleNamed(number, state);
    // A toolkit that draws its own controls scrolls them inside plain containers.
    const isContainer = depth > 0 && (number === ROLE.CLIENT || number === ROLE.PANE);
    const reported = (role || isContainer) && locationOf(item);
    const box = reported ? overlapOf(place(reported), clip) : undefined;
    if (role && box) {
      add(nodeOf(role, textOf(item, "get_accName") ?? "", box, state, () => valueIn(item, depth === 0 ? handle : 0)));
      if (LEAVES.has(role)) return;
    }
    const inner = box && (isContainer || ["list", "table", "tree", "document"].includes(role ?? "")) ? box : clip;
    for (const child of childrenOf(item, limit)) visit(child, { ...scope, clip: inner }, depth + 1);
  }

  function visitWindow(handle: Handle, clip: Box): void {
    const client = accessibleOf(handle, OBJID.CLIENT);
    const classic = !client || numberOf(client, "get_accRole") === ROLE.CLIENT ? classicControl(handle) : undefined;
    if (classic) add({ ...classic, box: clip });
    else if (client) visit(client, { handle, clip, place: toScreen(locationOf(client), clientBox(handle)) });
  }

  withObjects(() => {
    const whole = rectOf(window);
    const menuBar = accessibleOf(window, OBJID.MENU);
    if (menuBar) visit(menuBar, { handle: window, clip: whole, place: (box) => box });
    const clips = new Map<Handle, Box>();
    for (const handle of [window, ...handlesIn(window)]) {
      const outer = handle === window ? whole : clips.get(GetAncestor(handle, GA.PARENT));
      const clip = outer && IsWindowVisible(handle) ? overlapOf(rectOf(handle), outer) : undefined;
      if (!clip || full()) continue;
      clips.set(handle, clip);
      visitWindow(handle, clip);
    }
  });
  return withCellTexts(withoutInnerFields([...nodes.values()])).filter(
    ({ role, name }) => name || !NEED_NAMES.has(role),
  );
}

/** MSAA may cut a long text short, while a control that is a window has all of it. */
function valueIn(item: Accessible, window: Handle): string {
  const value = textOf(item, "get_accValue") ?? "";
  const whole = window && value.length >= LONG_VALUE ? windowText(window) : "";
  return whole.length > value.length ? whole : value;
}

/** Some grids name a cell by its place, as in "Total Row 0", and keep its text in its value. Others have only the name. */
function withCellTexts(nodes: TreeNode[]): TreeNode[] {
  const isInValues = nodes.some(({ role, name, value }) => role === "cell" && value && value !== name);
  const withText = ({ value = "", ...cell }: TreeNode): TreeNode => ({ ...cell, name: isInValues ? value : cell.name });
  return nodes.map((node) => (node.role === "cell" ? withText(node) : node));
}

/** A combo box and the text field inside it are one control to a person. */
function withoutInnerFields(nodes: TreeNode[]): TreeNode[] {
  const kept: TreeNode[] = [];
  for (const node of nodes) {
    const inner = node.role === "textbox" || node.role === "combobox";
    const combo = inner && kept.find(({ role, box }) => role === "combobox" && overlapOf(box, node.box));
    if (!combo) kept.push(node);
    else {
      Object.assign(combo, node.focused && { focused: true }, node.value && { value: node.value });
      if (node.role === "textbox") combo.editable = true;
    }
  }
  return kept;
}

function clientBox(handle: Handle): Box {
  const rect = { left: 0, top: 0, right: 0, bottom: 0 } satisfies Rect;
  const origin = { x: 0, y: 0 };
  GetClientRect(handle, rect);
  ClientToScreen(handle, origin);
  return { ...boxOf(rect), ...origin };
}
