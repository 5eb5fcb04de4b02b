// The order desk, and a person who works it with xdotool. Benchmarks use it too, so nothing here needs the test runner.
import { setTimeout as sleep } from "node:timers/promises";
import { matchesOf, queryOf } from "../../src/gui/act/target.ts";
import { centre } from "../../src/vision/pixels.ts";
import { openDesk } from "../gui/chaos/desk.ts";
import { handsOn } from "../gui/hands.ts";
import { until } from "../support/display.ts";
import { openSandbox } from "../support/sandbox.ts";

/** The desk, whose `saved` gives all the orders by the program's own record. */
export async function openOrders(display, toolkit) {
  const desk = await openDesk(display, toolkit);
  const record = [];
  async function tell(order = {}) {
    record.push(...(await desk.tell(order)).record);
    return record;
  }
  const saved = async () => (await tell()).flatMap(([what, values]) => (what === "saved" ? [values] : []));
  return { ...desk, tell, saved, values: async () => (await desk.tell()).values };
}

/** The person sees where things are through Deskhand's locator, but all their input comes from xdotool. */
export async function personAt(display, program, pause = 400) {
  const box = openSandbox();
  const eyes = await handsOn(display, box, { whitelist: [program] });
  await eyes.act("focus", { window: program });
  await eyes.hands.release();
  const find = (target) =>
    eyes.hands.inspect(undefined, eyes.caller, async (panes, step) => {
      const [found] = (await matchesOf(panes, (await queryOf(step, target)).query)).matches;
      return found && centre(found.element.box);
    });
  const send = async (...words) => {
    await display.xdotool(...words);
    await sleep(pause);
  };
  return {
    async click(target, { x: right = 0, y: down = 0 } = {}) {
      const { x, y } = await until(JSON.stringify(target), () => find(target), 120_000);
      await send("mousemove", x + right, y + down, "sleep", 0.15, "mousedown", 1, "sleep", 0.08, "mouseup", 1);
    },
    see: (target) => until(JSON.stringify(target), () => find(target), 120_000),
    type: (text) => send("type", "--delay", 60, "--", text),
    key: (...keys) => send("key", "--delay", 80, ...keys),
    async close() {
      await eyes.close();
      box.remove();
    },
  };
}

/** Runs `flow record` while `chore` is done, and ends it with the stop keys. */
export async function recordWhile(box, display, args, chore) {
  const recording = box.start(["flow", "record", ...args]);
  const isReady = () => recording.output.stderr.includes("Do the chore") || recording.child.exitCode !== null;
  await until("the recording to begin", isReady, 90_000);
  if (recording.child.exitCode === null) {
    await chore();
    await display.xdotool("key", "ctrl+shift+F12");
  }
  return recording.done;
}

export const ORDERS = `Customer,Code,Amount,Country,Urgent
Anna Berg,007,12.50,Brazil,yes
`;

/** Enters the first row of `ORDERS`, with a slip of the finger on the way. */
export async function enterOrder(person) {
  await person.click({ near: "Customer" });
  await person.type("Anna Brg");
  await person.key("Left", "Left", "e", "End", "x", "BackSpace", "Tab");
  await person.type("007");
  await person.click({ near: "Amount" });
  await person.type("12.50");
  await person.click({ near: "Country" });
  await person.click({ text: "Brazil" });
  await person.click({ text: "Urgent" });
  await person.click({ text: "Submit" });
  await person.see({ text: "Saved record 1" });
}
