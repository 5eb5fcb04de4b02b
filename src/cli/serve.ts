import { SERVERS } from "../../mcp-servers/servers.ts";
import { FOR_AGENT_VARIABLE } from "../mcp/extension.ts";
import { EXIT } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { defineCommand, type Input, Misuse, valued } from "./command.ts";
import { allowOption, configOption } from "./options.ts";

const flags = {
  project: valued("FOLDER", "serve --project"),
  ...configOption,
  ...allowOption,
};

export const command = defineCommand({
  details: ["serve: details", Object.keys(SERVERS)],
  flags,
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  const [name = ""] = positionals;
  const load = Object.entries(SERVERS).find(([known]) => known === name)?.[1];
  if (!load) throw new Misuse("cli.not_built_in", { name });
  const loadScope = async () => (await import("./setup.ts")).setupFromFlags(values, values.project);
  const isForAgent = Boolean(process.env[FOR_AGENT_VARIABLE]);
  // A command that this server runs may be another host, with servers of its own.
  delete process.env[FOR_AGENT_VARIABLE];
  const { serve } = await (isForAgent
    ? import("../../mcp-servers/kit/serve-agent.ts")
    : import("../../mcp-servers/kit/serve.ts"));
  await serve((await load()).default, { server: name, home: homeFolder(), loadScope });
  return EXIT.done;
}
