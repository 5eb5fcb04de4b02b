// The command's memory over 1,000 rows and over 10,000. A row is one look at a real window, with its pictures and its
// records, since typing them would take hours.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openOrders } from "../../test/flows/chore.ts";
import { median } from "../figures.ts";
import { onDesktop, resultsIn, toCsv } from "./common.ts";

// biome-ignore lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
const FLOW = 'version: 1\napp: desk.py\nsteps:\n  - focus: desk.py\neach_row:\n  - wait: {window: "${title}"}\n';

export function memory() {
  return onDesktop("desk.py", async (display, box) => {
    await openOrders(display, "tk");
    await display.xdotool("windowsize", await display.window("^Order desk"), 300, 120);
    box.write("f.yaml", FLOW);
    const figures = {};
    for (const count of [1000, 10_000]) {
      const rows = Array.from({ length: count }, (_, at) => ({
        Title: "Order desk",
        Customer: `Customer ${at}`,
        Code: at,
      }));
      box.write("rows.csv", toCsv(rows));
      const run = box.start(["flow", "run", "f.yaml", "--data", "rows.csv", "--out", "out.csv", "--again"]);
      const samples = [];
      for (await sleep(500); run.child.exitCode === null; await sleep(500)) {
        const kilobytes = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${run.child.pid}/status`, "utf8"))?.[1];
        if (kilobytes) samples.push(Math.round(kilobytes * 1.024e-3));
      }
      const fifth = (at) => median(samples.slice((at * samples.length) / 5, ((at + 1) * samples.length) / 5));
      const done = resultsIn(box).filter(({ status }) => status === "done").length;
      figures[count] = { done, peakMegabytes: Math.max(...samples), byFifth: [0, 1, 2, 3, 4].map(fifth) };
    }
    const { 1000: few, 10000: many } = figures;
    return { isRight: many.done === 10_000 && many.peakMegabytes < few.peakMegabytes * 1.15, ...figures };
  });
}
