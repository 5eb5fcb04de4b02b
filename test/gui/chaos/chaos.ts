// Works the order desk while it misbehaves, and judges each outcome by the desk's own record.
import { join } from "node:path";
import { open } from "../../../src/desktop/x11/index.ts";
import { openDisplay, until } from "../../support/display.ts";
import { openSandbox } from "../../support/sandbox.ts";
import { seeded } from "../../support/seeded.ts";
import { handsOn } from "../hands.ts";
import { openDesk } from "./desk.ts";
import { chooseMove, chooseTrick } from "./moves.ts";

/** After these, a failure is the right answer. */
const SPOILERS = ["dialog", "reject", "mangle"];

/**
 * Calls `report` for each action with its verdict:
 * - `wrong click`: something was pressed, chosen or changed that the action did not name, in any window
 * - `false success`: it did not fail, but the record lacks its effect; or it was verified with a wrong value
 * - `false failure`: it failed, though it had its effect or met no trick
 * - `gave up`: it failed and had no effect, after a trick that a person would have got over, such as a dropped click
 * - `unverified`, `right failure` or `verified`
 */
export async function runChaos({ kit, tree, scale, seed, count, timeout = 3, only = undefined }, report) {
  const random = seeded(seed);
  const display = await openDisplay({ scale, accessibility: tree, width: 1000 * scale, height: 560 * scale });
  const box = openSandbox();
  const desktop = open(display.env);
  const { act, snapshot, caller, close } = await handsOn(display, box, { whitelist: ["desk.py"], timeout }, desktop);
  try {
    const stranger = await display.start("/usr/bin/python3", [join(import.meta.dirname, "programs/stranger.py")]);
    const strangerId = await display.window("^Stranger$");
    const desk = await openDesk(display, kit);
    caller.describe = false;
    await act("focus", { window: "Order desk" });
    const deskWindows = () => desktop.windows().filter(({ program }) => program.pid === desk.pid);
    const [{ box: size }] = deskWindows();
    const room = { x: display.width - size.width - 10, y: display.height - size.height - 40 };
    let before = await desk.tell();
    for (let index = 0; index < count; index++) {
      let move = chooseMove(random, before);
      while (only && !only.includes(move.kind)) move = chooseMove(random, before);
      const trick = chooseTrick(random, move, { stranger: strangerId, room, rows: before.rows });
      if (move.fromSnapshot) move = { ...move, ...move.fromSnapshot((await snapshot()).text) };
      await desk.tell({ trick });
      // Deskhand cannot know of what a program has not shown yet.
      if (trick.when === "now") await desktop.catchUp(deskWindows().at(-1), { ms: 5000, frames: 3 });
      const outcome = await act(...move.action).catch((error) => ({ status: "failed", message: String(error) }));
      await desktop.catchUp(deskWindows().at(-1), { ms: 5000, frames: 1 });
      const after = await desk.tell({ calm: true });
      const verdict = verdictOn(move, outcome, before, after, stranger.lines.splice(0));
      await report({
        index,
        verdict,
        kind: move.kind,
        action: move.action,
        trick,
        outcome,
        record: after.record,
        home: box.home,
      });
      await until("the desk to be calm", () => deskWindows().length === 1 && deskWindows()[0].title === "Order desk");
      await desktop.catchUp(deskWindows()[0], { ms: 5000, frames: 1 });
      before = await desk.tell();
    }
  } finally {
    await close();
    await display.close();
    box.remove();
  }
}

function verdictOn(move, { status, value }, before, after, strangerGot) {
  const tricks = after.record.filter(([what]) => what === "trick").map(([, name]) => name);
  if (strangerGot.length > 0 || hasStrayed(move, before, after)) return "wrong click";
  const isRead = move.value !== undefined;
  if (status === "verified" || status === "unverified") {
    const isTrue = isRead
      ? value === move.value || status === "unverified"
      : move.isDone(after) || (move.mustFail && status === "unverified");
    return isTrue ? status : "false success";
  }
  // A dialog stops a step even if its work is done, and a ref may end with a sort.
  if (move.mustFail || tricks.includes("dialog") || (move.fromSnapshot && tricks.includes("sort")))
    return "right failure";
  if (tricks.length === 0 || isRead || move.isDone(after)) return "false failure";
  return tricks.some((name) => SPOILERS.includes(name)) ? "right failure" : "gave up";
}

function hasStrayed({ mayPress, mayChange = mayPress, choice }, before, after) {
  const isStray = ([what, ...details]) => {
    if (what === "press" || what === "edit") return !mayPress.includes(details.join());
    return what === "answer" || (what === "chose" && details[1] !== choice);
  };
  const hasChanged = (name) => before.values[name] !== after.values[name] && !mayChange.includes(name);
  return after.record.some(isStray) || Object.keys(after.values).some(hasChanged);
}
