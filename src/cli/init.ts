import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE } from "../config/load.ts";
import { editConfig } from "../config/save.ts";
import { sentence } from "../messages/index.ts";
import { readAsset } from "../platform/assets.ts";
import { saveOwnFile } from "../platform/atomic.ts";
import { EXIT, Failure } from "../platform/errors.ts";
import { ensureFolder, homeFolder } from "../platform/home.ts";
import { defineCommand, type Input, toggle } from "./command.ts";
import { modelOptions } from "./options.ts";
import { print } from "./print.ts";
import { flagsLayer } from "./setup.ts";

const flags = { project: toggle("init --project"), ...modelOptions };

export const command = defineCommand({
  details: ["init: details", CONFIG_FILE],
  flags,
  ignoresPositionals: true,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  const model = Object.entries(flagsLayer(values).model ?? {}).filter(([, value]) => value !== undefined);
  const path = join(values.project ? process.cwd() : ensureFolder(homeFolder()), CONFIG_FILE);
  if (existsSync(path)) throw new Failure("cli.config_exists", { path });
  saveOwnFile(path, readAsset(CONFIG_FILE));
  if (model.length > 0) editConfig(homeFolder(), path, (document) => document.set("model", Object.fromEntries(model)));
  print(sentence("cli.wrote_config", { path }));
  return EXIT.done;
}
