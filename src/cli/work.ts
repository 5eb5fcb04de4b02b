import { t } from "../messages/telling.ts";
import { keepAwake } from "../platform/awake.ts";
import { EXIT } from "../platform/errors.ts";
import { runNight } from "../runs/work/night.ts";
import { defineCommand, type Input, Misuse, repeated, valued } from "./command.ts";
import { stderrListener, stopSignal } from "./job/listener.ts";
import { workOptions, workPlan } from "./job/work-options.ts";
import { configOption, jsonOption, limitOptions, modelOptions } from "./options.ts";
import { printResult } from "./print.ts";
import { flagsLayer, setupFromFlags, warnIfUntrusted } from "./setup.ts";

const flags = {
  allow: repeated("RULE", "work --allow"),
  ...workOptions,
  ...limitOptions,
  "max-minutes": valued("N", "work --max-minutes"),
  ...modelOptions,
  ...configOption,
  ...jsonOption,
};

export const command = defineCommand({
  details: "work: details",
  flags,
  miscounted: () => new Misuse("cli.work_takes_no_prompt"),
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  // The limit flags are validated as for any command, but apply to the whole run and not to each task.
  flagsLayer(values);
  const { config, allow, model, "base-url": baseUrl } = values;
  const setup = await setupFromFlags({ config, allow, model, "base-url": baseUrl });
  warnIfUntrusted(setup);

  const listener = stderrListener(stopSignal());
  const release = await keepAwake(t("work.keeps_awake"));
  const night = await runNight(setup, workPlan(values), listener).finally(release);
  printResult(values, { type: "result", ...night }, night.text);
  return EXIT[night.status];
}
