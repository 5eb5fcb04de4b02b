import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { openDesktop } from "../../desktop/index.ts";
import { captureTemplate } from "../../gui/see/capture.ts";
import { sentence } from "../../messages/index.ts";
import { writeAtomic } from "../../platform/atomic.ts";
import { EXIT, UsageError } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { shownPath } from "../../platform/paths.ts";
import { encodePng } from "../../vision/codec.ts";
import { defineCommand, type Input, Misuse, toggle, unlisted, valued } from "../command.ts";
import { configOption, jsonOption, positiveNumber } from "../options.ts";
import { printNote, printResult, printWarning } from "../print.ts";

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,80}$/u;
const MAX_DELAY = 600;
const SHOWN_TWINS = 5;

const flags = {
  delay: valued("SECONDS", "gui --delay"),
  global: toggle("gui --global"),
  force: toggle("gui --force"),
  ...jsonOption,
  ...unlisted(configOption),
};

export const command = defineCommand({
  details: "gui capture: details",
  flags,
  miscounted: () => new Misuse("cli.bad_template_name"),
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  const name = positionals[0]?.replace(/\.png$/i, "") ?? "";
  if (!name.split(/[\\/]/).every((part) => NAME.test(part))) throw new Misuse("cli.bad_template_name");
  const delay = values.delay === "0" ? 0 : (positiveNumber("delay", values.delay) ?? 0);
  if (delay > MAX_DELAY) throw new UsageError("cli.delay_too_long", { seconds: MAX_DELAY });
  const path = join(values.global ? homeFolder() : process.cwd(), "templates", ...`${name}.png`.split(/[\\/]/));
  const shown = shownPath(process.cwd(), path);
  if (existsSync(path) && !values.force) throw new UsageError("cli.template_exists", { path: shown });

  const desktop = await openDesktop();
  printNote(sentence("gui.capture_hint", { delay }));
  await setTimeout(delay * 1000);
  const capture = await captureTemplate(desktop, new AbortController().signal).finally(() => desktop.close());
  if (!capture) {
    printNote(sentence("gui.capture_cancelled"));
    return EXIT.failed;
  }
  const { template, box, twins } = capture;
  mkdirSync(dirname(path), { recursive: true });
  writeAtomic(path, await encodePng(template.pixels, { scale: template.scale }));
  if (twins.length > 0) {
    const places = twins.slice(0, SHOWN_TWINS).map(({ x, y }) => `${x},${y}`);
    printWarning(sentence("gui.capture_has_twins", { count: twins.length, places }));
  }
  const result = {
    file: path,
    box: [box.x, box.y, box.width, box.height],
    scale: template.scale,
    matches: twins.length + 1,
  };
  const size = { width: box.width, height: box.height, percent: Math.round(template.scale * 100) };
  const told = sentence("gui.captured", { path: shown, name, ...size });
  return printResult(values, result, told);
}
