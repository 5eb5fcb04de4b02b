import type { Box } from "../../../platform/pixels.ts";
import { boxOf, type Handle, type Rect, user32 } from "../../../platform/win32/api.ts";
import { overlapOf } from "../../boxes.ts";
import { classOf, GA, GetAncestor, handlesIn, IsWindowVisible, rectOf } from "../handles.ts";
import type { Reading } from "../trees/reading.ts";
import { type Accessible, accessibleOf, locationOf, numberOf, textOf, windowOf } from "./accessible.ts";
import { childrenToVisit } from "./children.ts";
import { classicControl, wholeValue, windowText } from "./classic.ts";
import { OBJID, ROLE, STATE } from "./ids.ts";
import { nodeWithState, roleNamed, toScreen } from "./roles.ts";

const GetClientRect = user32("BOOL GetClientRect(HWND, _Out_ RECT *)");
const ClientToScreen = user32("BOOL ClientToScreen(HWND, _Inout_ POINT *)");

/** Roles whose children only repeat the name. An open menu or list is a window of its own. */
const LEAVES = new Set(["menuitem", "combobox", "button", "link", "checkbox", "radio"]);
const LISTS = new Set(["list", "table", "tree"]);
const MAX_DEPTH = 64;

/** The window that a node is in, the part of it that shows, and where its coordinates are on the screen. */
interface Scope {
  reading: Reading;
  handle: Handle;
  clip: Box;
  place(box: Box): Box;
}

/** Adds what shows of a window to the reading, parents first. */
export function walkMsaa(window: Handle, reading: Reading): void {
  const whole = rectOf(window);
  const menuBar = accessibleOf(window, OBJID.OBJID_MENU);
  if (menuBar) visit(menuBar, { reading, handle: window, clip: whole, place: (box) => box });
  const clips = new Map<Handle, Box>();
  for (const handle of [window, ...handlesIn(window)]) {
    const outer = handle === window ? whole : clips.get(GetAncestor(handle, GA.PARENT));
    const clip = outer && IsWindowVisible(handle) ? overlapOf(rectOf(handle), outer) : undefined;
    if (!clip) continue;
    if (!reading.mayGoOn()) return;
    clips.set(handle, clip);
    visitWindow(handle, clip, reading);
  }
}

function visitWindow(handle: Handle, clip: Box, reading: Reading): void {
  const client = accessibleOf(handle, OBJID.OBJID_CLIENT);
  const classic = !client || numberOf(client, "role") === ROLE.ROLE_SYSTEM_CLIENT ? classicControl(handle) : undefined;
  if (classic) reading.add({ ...classic, box: clip });
  else if (client) visit(client, { reading, handle, clip, place: toScreen(locationOf(client), clientBox(handle)) });
}

function visit(item: Accessible, scope: Scope, depth = 0): void {
  const { reading, handle, clip, place } = scope;
  if (depth > MAX_DEPTH) {
    reading.isPartial = true;
    return;
  }
  const state = numberOf(item, "state");
  if (state & (STATE.STATE_SYSTEM_INVISIBLE | STATE.STATE_SYSTEM_OFFSCREEN)) return;
  const number = numberOf(item, "role");
  // Child windows are reached by their handles, which spares asking each for its title bar, menu and scroll bars.
  if (number === ROLE.ROLE_SYSTEM_WINDOW && depth > 0 && windowOf(item) !== handle) return;
  const role = roleNamed(number, state);
  // A toolkit that draws its own controls scrolls them inside plain containers.
  const isContainer = depth > 0 && (number === ROLE.ROLE_SYSTEM_CLIENT || number === ROLE.ROLE_SYSTEM_PANE);
  const reported = role || isContainer ? locationOf(item) : undefined;
  const box = reported && overlapOf(place(reported), clip);
  if (role && box) {
    const value = () => valueIn(item, depth === 0 ? handle : 0);
    reading.add(nodeWithState(role, textOf(item, "name") ?? "", box, state, value));
    if (LEAVES.has(role)) return;
  }
  const isList = LISTS.has(role ?? "");
  const inner = box && (isContainer || isList || role === "document") ? box : clip;
  for (const child of childrenToVisit(item, isList ? reported : undefined)) {
    if (!reading.mayGoOn()) return;
    visit(child, { ...scope, clip: inner }, depth + 1);
  }
}

/** MSAA may give no value for an empty field, which Windows' own can be asked for directly. */
function valueIn(item: Accessible, window: Handle): string | undefined {
  const value = textOf(item, "value");
  if (value === undefined) return window && classOf(window) === "Edit" ? windowText(window) : undefined;
  return wholeValue(value, window);
}

function clientBox(handle: Handle): Box {
  const rect = { left: 0, top: 0, right: 0, bottom: 0 } satisfies Rect;
  const origin = { x: 0, y: 0 };
  GetClientRect(handle, rect);
  ClientToScreen(handle, origin);
  return { ...boxOf(rect), ...origin };
}
