import { Failure } from "../../platform/errors.ts";
import type { Box, Point } from "../../platform/pixels.ts";
import { overlapOf } from "../boxes.ts";
import type { Window } from "../types.ts";
import {
  CLIENT_MESSAGE,
  type Connection,
  PROPERTY_CHANGE,
  PROPERTY_NOTIFY,
  STRUCTURE_NOTIFY,
  SUBSTRUCTURE_NOTIFY,
  TO_WINDOW_MANAGER,
} from "./connection.ts";
import { programOf, terminalWindowOf } from "./programs.ts";
import { attributesOf, scaleOf, screenBox } from "./screen.ts";
import { idIn, longs, pointerIn, records, slot, take, x, xres } from "./xlib.ts";

/** The WM_CLASS of the confirmation's windows and the like. */
export const OVERLAY_CLASS = "deskhand-overlay";
const MAP_NOTIFY = 19;
const POINTER_ROOT = 1;
const ALREADY_GRABBED = 1;

export function family(server: Connection, window: number): { parent: number; children: number[] } {
  const parent = slot();
  const children = slot();
  const count = slot();
  x.XQueryTree(server.display, window, slot(), parent, children, count);
  const list = take(pointerIn(children), idIn(count) * 8);
  return { parent: idIn(parent), children: records(list, 8).map((child) => idIn(child)) };
}

/** The child of the root that holds a window: the frame that the window manager put around it, or itself. */
function topOf(server: Connection, window: number): number {
  const { parent } = family(server, window);
  return parent === 0 || parent === server.root ? window : topOf(server, parent);
}

/** The program's own window inside each frame. */
function clientsByTop(server: Connection): Map<number, number> {
  return new Map(server.numbers(server.root, "_NET_CLIENT_LIST").map((client) => [topOf(server, client), client]));
}

/** Where a window's corner is on the screen, and which of the root's children would get a click at `point` of it. */
function translate(server: Connection, window: number, point: Point): Point & { top: number } {
  const left = slot();
  const top = slot();
  const child = slot();
  x.XTranslateCoordinates(server.display, window, server.root, point.x, point.y, left, top, child);
  return { x: left.readInt32LE(), y: top.readInt32LE(), top: idIn(child) };
}

/** All of a program's window, with any shadow that it draws around itself. */
export function surfaceOf(server: Connection, window: number): Box | undefined {
  const size = attributesOf(server, window)?.box;
  const corner = translate(server, window, { x: 0, y: 0 });
  return size && { ...size, x: corner.x, y: corner.y };
}

/** The server knows who made a window. What a window says of itself may be missing, or wrong in a container. */
export function pidOf(server: Connection, window: number): number {
  if (!missingLibrary()) {
    const count = slot();
    const list = slot();
    xres.XResQueryClientIds(server.display, 1, longs(window, 2), count, list);
    const pid = idIn(count) > 0 ? xres.XResGetClientPid(pointerIn(list)) : 0;
    xres.XResClientIdsDestroy(idIn(count), pointerIn(list));
    if (pid > 0) return pid;
  }
  return server.numbers(window, "_NET_WM_PID")[0] ?? 0;
}

/** Without libXRes, only the windows that name their process can be worked. Tk's do not. */
export function missingLibrary(): Failure | undefined {
  try {
    // Naming a function loads its library.
    void xres.XResQueryClientIds;
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

function describe(server: Connection, top: number, client: number | undefined): Window | undefined {
  const id = client ?? top;
  const outer = attributesOf(server, top);
  const surface = surfaceOf(server, id);
  const className = server.bytes(id, "WM_CLASS").toString("latin1").split("\0")[1] ?? "";
  if (!outer || !surface || className === OVERLAY_CLASS) return undefined;
  const [left = 0, right = 0, above = 0, below = 0] = server.numbers(id, "_GTK_FRAME_EXTENTS");
  const [named] = server.numbers(id, "WM_TRANSIENT_FOR");
  const owner = named && named !== server.root ? named : undefined;
  const dialog = owner !== undefined || server.has(id, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DIALOG");
  return {
    id,
    title: server.bytes(id, "_NET_WM_NAME").toString() || server.bytes(id, "WM_NAME").toString("latin1"),
    className,
    program: programOf(pidOf(server, id)),
    box: {
      x: surface.x + left,
      y: surface.y + above,
      width: surface.width - left - right,
      height: surface.height - above - below,
    },
    frame: top === id || left + right + above + below > 0 ? undefined : outer.box,
    scale: scaleOf(server),
    kind: outer.unmanaged ? "popup" : dialog ? "dialog" : "normal",
    owner,
    ...(dialog && server.has(id, "_NET_WM_STATE", "_NET_WM_STATE_MODAL") && { modal: true }),
    // A window on another workspace is as good as minimized: `focus` brings it back.
    minimized: client !== undefined && (!outer.shown || server.has(id, "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN")),
    // X11 delivers input to any user's window.
    elevated: false,
  };
}

/** What a connection knows of the windows. It stands until the server tells of a change, which spares most questions. */
interface Known {
  /** By the root's child that holds each, the topmost first. */
  windows: Map<number, Window> | undefined;
  /** The root's children that were hidden at the last look, and have not been mapped since. */
  hidden: Set<number>;
  /** An unmapped window of our own. */
  probe: number;
}

const knowledge = new WeakMap<Connection, Known>();

function knownTo(server: Connection): Known {
  let known = knowledge.get(server);
  if (!known) {
    const probe = x.XCreateSimpleWindow(server.display, server.root, 0, 0, 1, 1, 0, 0, 0);
    x.XSelectInput(server.display, server.root, SUBSTRUCTURE_NOTIFY | STRUCTURE_NOTIFY | PROPERTY_CHANGE);
    known = { windows: undefined, hidden: new Set(), probe };
    knowledge.set(server, known);
  }
  return known;
}

function windowsByTop(server: Connection): Map<number, Window> {
  const known = knownTo(server);
  // The answer to this comes after every earlier event.
  server.sync();
  for (const event of server.pendingEvents()) {
    const type = idIn(event);
    if (type === MAP_NOTIFY) known.hidden.delete(idIn(event, 40));
    const isTimeStamp = type === PROPERTY_NOTIFY && idIn(event, 40) === server.atom("_NET_WM_USER_TIME");
    if (type !== CLIENT_MESSAGE && !isTimeStamp) known.windows = undefined;
  }
  known.windows ??= askForWindows(server, known);
  return known.windows;
}

function askForWindows(server: Connection, known: Known): Map<number, Window> {
  const clients = clientsByTop(server);
  const screen = screenBox(server);
  const managed = server.numbers(server.root, "_NET_SUPPORTING_WM_CHECK").length > 0;
  const tops = family(server, server.root).children;
  known.hidden = new Set(tops.filter((top) => known.hidden.has(top)));
  const isStray = (top: number) => {
    const seen = known.hidden.has(top) ? undefined : attributesOf(server, top);
    if (!seen?.shown) known.hidden.add(top);
    // Toolkits park helper windows off the screen. A frame that is not listed yet has no program in it to name.
    const part = seen?.shown && (seen.unmanaged || !managed) && overlapOf(seen.box, screen);
    return part && part.width * part.height > 1;
  };
  const found = new Map<number, Window>();
  for (const top of tops.reverse().filter((one) => clients.has(one) || isStray(one))) {
    x.XSelectInput(server.display, clients.get(top) ?? top, STRUCTURE_NOTIFY | PROPERTY_CHANGE);
    const window = describe(server, top, clients.get(top));
    if (window) found.set(top, window);
  }
  return found;
}

export function windows(server: Connection): Window[] {
  return [...windowsByTop(server).values()];
}

export function windowAt(server: Connection, point: Point): Window | undefined {
  const { top } = translate(server, server.root, point);
  return top ? (windowsByTop(server).get(top) ?? describe(server, top, clientsByTop(server).get(top))) : undefined;
}

export function pointer(server: Connection): Point {
  const left = slot();
  const top = slot();
  const answered = x.XQueryPointer(server.display, server.root, slot(), slot(), left, top, slot(), slot(), slot());
  // A lost display reports 0,0, which must not be mistaken for the failsafe's corner.
  if (!answered) screenBox(server);
  return { x: left.readInt32LE(), y: top.readInt32LE() };
}

/** Tries a keyboard grab for an unmapped window. That always fails, and the error tells if another client has one. */
function isKeyboardGrabbed(server: Connection): boolean {
  return x.XGrabKeyboard(server.display, knownTo(server).probe, 0, 1, 1, 0) === ALREADY_GRABBED;
}

/** An open menu takes the keyboard without taking the focus. */
function grabbingPopup(server: Connection): Window | undefined {
  const passive = ["TOOLTIP", "NOTIFICATION"].map((type) => `_NET_WM_WINDOW_TYPE_${type}`);
  return windows(server).find(
    ({ id, kind }) => kind === "popup" && !passive.some((type) => server.has(id, "_NET_WM_WINDOW_TYPE", type)),
  );
}

export function focused(server: Connection): Window | undefined {
  if (isKeyboardGrabbed(server)) return grabbingPopup(server);
  const focus = slot();
  x.XGetInputFocus(server.display, focus, slot());
  if (idIn(focus) === 0) return undefined;
  if (idIn(focus) === POINTER_ROOT || idIn(focus) === server.root) return windowAt(server, pointer(server));
  const all = windowsByTop(server);
  return [...all.values()].find(({ id }) => id === idIn(focus)) ?? all.get(topOf(server, idIn(focus)));
}

/** A screen locker covers everything and takes the keyboard. */
export function isLocked(server: Connection): boolean {
  if (!isKeyboardGrabbed(server)) return false;
  const screen = screenBox(server);
  const covers = ({ box }: Window) => box.width >= screen.width && box.height >= screen.height;
  return windows(server).some((window) => window.kind === "popup" && covers(window));
}

export function focus(server: Connection, { id }: Window): void {
  if (!server.has(server.root, "_NET_SUPPORTED", "_NET_ACTIVE_WINDOW")) {
    x.XMapRaised(server.display, id);
    x.XSetInputFocus(server.display, id, POINTER_ROOT, 0);
    server.sync();
    return;
  }
  const [workspace] = server.numbers(id, "_NET_WM_DESKTOP");
  if (workspace !== undefined && workspace !== 0xffffffff) {
    server.send(server.root, TO_WINDOW_MANAGER, server.root, "_NET_CURRENT_DESKTOP", [workspace]);
  }
  // Source 2 is a task bar: window managers do not take its requests for stealing the focus.
  server.send(server.root, TO_WINDOW_MANAGER, id, "_NET_ACTIVE_WINDOW", [2]);
}

/** The windows of the nearest process above us that has any, and those that a terminal named in WINDOWID. */
export function ownTerminal(server: Connection): number[] {
  const line = programOf(process.pid).ancestors.map(({ pid }) => pid);
  const named = [process.pid, ...line].map(terminalWindowOf);
  const all = windows(server);
  const host = line.find((pid) => all.some(({ program }) => program.pid === pid));
  return all.filter(({ id, program }) => program.pid === host || named.includes(id)).map(({ id }) => id);
}
