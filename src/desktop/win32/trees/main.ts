// The process that reads trees for process.ts. reading.ts has the lines that go in and out.
import { createInterface } from "node:readline";
import { EXIT } from "../../../platform/errors.ts";
import { usePhysicalPixels } from "../../../platform/win32/layer.ts";
import { accessibleOf } from "../msaa/accessible.ts";
import { wakeChromium } from "../msaa/chromium.ts";
import { OBJID } from "../msaa/ids.ts";
import { walkMsaa } from "../msaa/walk.ts";
import { openAutomation } from "../uia/client.ts";
import { walkUia } from "../uia/walk.ts";
import { releaseHeld, startCom } from "./com.ts";
import { Reading, type Reply, type Request } from "./reading.ts";

function send(reply: Reply): void {
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}

export async function main(): Promise<number> {
  usePhysicalPixels();
  // Both libraries are loaded now, so that this does not count against a window's time.
  startCom();
  accessibleOf(0, OBJID.OBJID_CLIENT);
  const elementOf = openAutomation();
  send({ end: "whole" });
  for await (const line of createInterface(process.stdin)) {
    const request: Request = JSON.parse(line);
    const reading = new Reading(request, send);
    wakeChromium(request.window, reading);
    if (request.reader === "msaa") walkMsaa(request.window, reading);
    else walkUia(elementOf(request.window), reading);
    releaseHeld();
    send({ end: reading.isPartial ? "partial" : "whole" });
  }
  return EXIT.done;
}
