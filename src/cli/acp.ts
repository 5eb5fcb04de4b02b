import { serveEditor } from "../acp/serve.ts";
import { EXIT } from "../platform/errors.ts";
import { defineCommand, type Input, toggle } from "./command.ts";
import { allowOption, configOption, limitOptions, modelOptions, sandboxOption } from "./options.ts";
import { flagsLayer, setupFromFlags } from "./setup.ts";

const flags = {
  ...modelOptions,
  ...allowOption,
  ...sandboxOption,
  ...configOption,
  ...limitOptions,
  setup: toggle("acp --setup"),
};

export const command = defineCommand({
  details: "acp: details",
  flags,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  if (values.setup) return (await import("./choose-model.ts")).command.run({ values: {}, positionals: [], typed: [] });
  // A wrong flag is reported now, and not at each session.
  flagsLayer(values);
  const ending = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => ending.abort());
  await serveEditor((project, mcpServers) => setupFromFlags(values, project, { mcpServers }), ending.signal);
  return EXIT.done;
}
