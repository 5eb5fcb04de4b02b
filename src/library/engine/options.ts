// Checks what the user's program passes, which need not have been through a type checker.

import { statSync } from "node:fs";
import * as z from "zod";
import { settleScreenLanguage } from "../../config/language.ts";
import { loadSetup, type Setup } from "../../config/load.ts";
import { ruleSchema } from "../../config/rule.ts";
import { configSchema, type Layer } from "../../config/schema.ts";
import { gui } from "../../config/sections/gui.ts";
import { UsageError } from "../../platform/errors.ts";
import { absolutePath, realPath } from "../../platform/paths.ts";

export const commonOptions = {
  project: z.string().min(1).optional(),
  home: z.string().min(1).optional(),
  configFile: z.string().min(1).optional(),
  // It is kept as given, since the schema's defaults would cover what the files say.
  config: z.custom<Layer>().optional(),
  allow: z.array(ruleSchema).default([]),
  deny: z.array(ruleSchema).default([]),
};

export const modelOptions = {
  model: z.string().min(1).optional(),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
};

export function parse<T>(schema: z.ZodType<T>, value: unknown, within: string[] = []): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => ({ key: [...within, ...path].join("."), problem: message }));
  throw new UsageError("library.bad_input", { faults });
}

/** Parts the settings of the `gui` section from the other options. */
export function splitGuiSettings(given: object): { gui: Layer["gui"]; others: object } {
  const isGui = ([key]: [string, unknown]): boolean => Object.hasOwn(gui.unwrap().shape, key);
  const settings = Object.fromEntries(Object.entries(given).filter(isGui));
  parse(gui, settings);
  return { gui: settings, others: Object.fromEntries(Object.entries(given).filter((entry) => !isGui(entry))) };
}

/** `more` has the settings that other options stand for, and wins over `config`. */
export async function setupOf(
  { project = ".", home, configFile, config = {}, allow, deny }: z.output<z.ZodObject<typeof commonOptions>>,
  more: Layer,
): Promise<Setup> {
  parse(configSchema, config, ["config"]);
  // This process serves one caller, so code that looks up the home folder for itself may as well.
  if (home) process.env.DESKHAND_HOME = realPath(absolutePath(".", home));
  const folder = absolutePath(".", project);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError("library.no_folder", { folder });
  const setup = await loadSetup({
    project: folder,
    file: configFile,
    flags: [config, more, { permissions: { allow, deny } }],
  });
  await settleScreenLanguage(setup.config.language);
  return setup;
}
