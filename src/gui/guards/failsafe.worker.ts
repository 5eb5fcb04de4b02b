import { writeSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { openDesktop } from "../../desktop/index.ts";
import { WATCH, watchCorner } from "./corner.ts";
import type { WatchOrder, WatchReport } from "./failsafe.ts";
import { recordStop } from "./stops.ts";

const { flag, home } = workerData as { flag: Int32Array; home: string };
const report = (message: WatchReport): void => parentPort?.postMessage(message);

function sendNotice(line: string | undefined): boolean {
  try {
    return line !== undefined && writeSync(1, `\n${line}\n`) > 0;
  } catch {
    // The pipe is full, so the main thread reports the stop instead.
    return false;
  }
}

openDesktop().then((desktop) => {
  let end: (() => void) | undefined;
  parentPort?.on("message", (order: WatchOrder) => {
    end?.();
    if (order === "disarm") return;
    if (order === "close") {
      desktop.close();
      return parentPort?.close();
    }
    end = watchCorner(desktop, () => {
      Atomics.store(flag, 0, WATCH.stopping);
      desktop.releaseAll();
      const noticeSent = sendNotice(order.notice);
      recordStop(home, order.turn);
      Atomics.store(flag, 0, noticeSent ? WATCH.noticeSent : WATCH.noticeNotSent);
      Atomics.notify(flag, 0);
      report("stopped");
    });
    report("armed");
  });
});
