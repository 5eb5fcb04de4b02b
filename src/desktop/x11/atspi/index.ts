import { SLOW_FACTOR } from "../../tree-time.ts";
import type { Tree, TreeBudget, Window } from "../../types.ts";
import type { Camera } from "../capture.ts";
import type { Connection } from "../connection.ts";
import { surfaceOf, windows } from "../windows.ts";
import { findAnchor, type Outline } from "./anchor.ts";
import { askAddress, Bus } from "./bus.ts";
import { type Walk, walk } from "./walk.ts";

/** Undefined without a bus or a tree, and when the time is up. With too many nodes, those nearest the root are kept. */
export async function readTree(
  server: Connection,
  camera: Camera,
  env: NodeJS.ProcessEnv,
  window: Window,
  budget: TreeBudget,
): Promise<Tree | undefined> {
  const outlineOf = ({ id, title, box, frame }: Window): Outline => ({
    title,
    boxes: [surfaceOf(server, id), box, frame].filter((candidate) => candidate !== undefined),
  });
  const outline = outlineOf(window);
  const openers = window.kind === "popup" ? openersOf(server, window).map(outlineOf) : [];
  const known = env.AT_SPI_BUS_ADDRESS || server.bytes(server.root, "AT_SPI_BUS").toString();

  async function read(signal: AbortSignal): Promise<Tree | undefined> {
    const address = known || (env.DBUS_SESSION_BUS_ADDRESS && (await askAddress(env.DBUS_SESSION_BUS_ADDRESS, signal)));
    if (!address) return undefined;
    const bus = new Bus(address, signal, () => performance.now() < latest && timer.refresh());
    const candidates = await bus.windowsOf(window.program.pid);
    for (const holder of [outline, ...openers]) {
      const anchor = await findAnchor(bus, candidates, holder);
      if (!anchor) continue;
      const floating = holder === outline && window.kind === "popup" ? undefined : holder !== outline;
      const capture: Walk["capture"] = (box) => camera.capture(box);
      const job: Walk = { bus, anchor, box: window.box, floating, left: budget.nodes, capture };
      const nodes = await walk(job);
      if (nodes.length > 0) return { nodes, isPartial: job.left <= 0 || job.lacksCells === true };
    }
    return undefined;
  }

  const done = new AbortController();
  const latest = performance.now() + (SLOW_FACTOR - 1) * budget.ms;
  const timer = setTimeout(() => done.abort(), budget.ms);
  // Whatever is wrong with the bus, the window can still be read from its pixels.
  const tree = await read(done.signal).catch(() => undefined);
  const late = done.signal.aborted;
  clearTimeout(timer);
  done.abort();
  return late ? undefined : tree;
}

/** The windows that may have opened a popup, the likeliest first. */
function openersOf(server: Connection, popup: Window): Window[] {
  const others = windows(server).filter(({ id, program }) => id !== popup.id && program.pid === popup.program.pid);
  return others.filter(({ minimized }) => !minimized).sort((a, b) => +(b.id === popup.owner) - +(a.id === popup.owner));
}
