import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { openDesktop } from "../../desktop/index.ts";
import { captureTemplate } from "../../gui/see/capture.ts";
import { EXIT, UsageError } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { shownPath } from "../../platform/paths.ts";
import { writeAtomic } from "../../platform/stored.ts";
import { plural } from "../../platform/text.ts";
import { encodePng } from "../../vision/codec.ts";
import { defineCommand, type Input, Misuse, toggle, unlisted, valued } from "../command.ts";
import { configOption, jsonOption, positiveNumber } from "../options.ts";
import { printResult } from "../print.ts";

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
  console.error(`${delay ? `The screen freezes in ${delay} s. ` : ""}Drag a box around the target. Esc cancels.`);
  await setTimeout(delay * 1000);
  const capture = await captureTemplate(desktop, new AbortController().signal).finally(() => desktop.close());
  if (!capture) {
    console.error("Cancelled. Nothing was saved.");
    return EXIT.failed;
  }
  const { template, box, twins } = capture;
  mkdirSync(dirname(path), { recursive: true });
  writeAtomic(path, await encodePng(template.pixels, { scale: template.scale }));
  if (twins.length > 0) {
    const places = twins
      .slice(0, SHOWN_TWINS)
      .map(({ x, y }) => `${x},${y}`)
      .join("; ");
    console.error(
      `warning: it also matches in ${plural(twins.length, "other place")} (${places}). Take in more of what is around it, or use it with near or nth.`,
    );
  }
  const result = {
    file: path,
    box: [box.x, box.y, box.width, box.height],
    scale: template.scale,
    matches: twins.length + 1,
  };
  const told = `Saved ${shown}: ${box.width}×${box.height} at ${Math.round(template.scale * 100)} %. Use it as {template: ${name}}.`;
  return printResult(values, result, told);
}
