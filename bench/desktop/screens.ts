// Every way of seeing, on cmake-gui filling a 1080p screen at 100 % and a 4K screen at 200 %.

import { setTimeout as sleep } from "node:timers/promises";
import { REST_MS } from "../../mcp-servers/gui/context.ts";
import { open } from "../../src/desktop/x11/index.ts";
import { encodePng } from "../../src/vision/codec.ts";
import { openDisplay, until } from "../../test/support/display.ts";
import { openServer, scopeOf } from "../../test/support/mcp.ts";
import { openSandbox } from "../../test/support/sandbox.ts";
import { megabytesOf, peakMegabytes } from "../figures.ts";

const ROUNDS = 10;
const CALLS = {
  "snapshot by tree": ["snapshot", {}],
  "snapshot with OCR": ["snapshot", { ocr: true }],
  "snapshot with an image": ["snapshot", { image: true }],
  "hover on a template": ["pointer", { action: "hover", template: "button" }],
};

async function onScreen(command, scale) {
  const display = await openDisplay({ scale, width: 1920 * scale, height: 1080 * scale });
  const desktop = open(display.env);
  const box = openSandbox({}, display.env);
  const server = await openServer(box, "gui", { command });
  try {
    await display.start("cmake-gui");
    const id = await display.window("^CMake");
    await display.xdotool("windowsize", id, display.width - 20, display.height - 60, "windowmove", id, 10, 10);
    const button = await until("the wide window", async () => {
      const nodes = (await desktop.tree(desktop.windows()[0], { ms: 10_000, nodes: 1000 }))?.nodes;
      return nodes?.find(({ name, box }) => name.startsWith("Browse Source") && box.x > 1500 * scale);
    });
    const scope = scopeOf(box, { gui: { whitelist: ["cmake-gui"], confirm: false } });
    await server.call("windows", { focus: "cmake-gui" }, scope);
    box.write("templates/button.png", await encodePng(desktop.capture(button.box), { scale }));
    console.log(`${display.width}×${display.height}, the first call and the last of ${ROUNDS}:`);
    for (const [name, [tool, args]] of Object.entries(CALLS)) {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) {
        await display.xdotool("mousemove", 500, 500);
        const started = performance.now();
        const { isError, text } = await server.call(tool, args, scope);
        if (isError) throw new Error(text);
        times.push(Math.round(performance.now() - started));
      }
      console.log(`  ${name}: ${times[0]} ms, ${times.at(-1)} ms; peak so far ${peakMegabytes(box)} MB`);
    }
    const held = () => `${megabytesOf(box, "VmRSS")} MB resident (${megabytesOf(box, "RssAnon")} MB private)`;
    console.log(`  after the last call: ${held()}`);
    await sleep(REST_MS + 5000);
    console.log(`  after ${REST_MS / 1000 + 5} s without a call: ${held()}`);
    const started = performance.now();
    const { isError, text } = await server.call("snapshot", { ocr: true }, scope);
    if (isError) throw new Error(text);
    console.log(`  the next snapshot with OCR: ${Math.round(performance.now() - started)} ms`);
  } finally {
    await server.close();
    box.remove();
    desktop.close();
    await display.close();
  }
}

export async function measure(command) {
  for (const scale of [1, 2]) await onScreen(command, scale);
}
