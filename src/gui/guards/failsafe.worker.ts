import { writeSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { openDesktop } from "../../desktop/index.ts";
import { watchCorner } from "./corner.ts";
import type { Order, Report } from "./failsafe.ts";
import { recordStop } from "./stops.ts";

const { flag, home } = workerData as { flag: Int32Array; home: string };
const report = (message: Report): void => parentPort?.postMessage(message);

function tell(line: string | undefined): boolean {
  try {
    return line !== undefined && writeSync(1, `\n${line}\n`) > 0;
  } catch {
    // The pipe is full. The main thread will say it.
    return false;
  }
}

openDesktop().then((desktop) => {
  let end: (() => void) | undefined;
  parentPort?.on("message", (order: Order) => {
    end?.();
    if (order === "rest") return;
    if (order === "close") {
      desktop.close();
      return parentPort?.close();
    }
    end = watchCorner(desktop, () => {
      Atomics.store(flag, 0, 1);
      desktop.releaseAll();
      const told = tell(order.notice);
      recordStop(home, order.turn);
      report({ told });
    });
    report("armed");
  });
});
