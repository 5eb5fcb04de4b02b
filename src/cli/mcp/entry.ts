import { BUILT_IN_SERVERS, isBuiltIn } from "../../config/servers.ts";
import { EXIT } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { absolutePath, realPath } from "../../platform/paths.ts";
import { selfCommand } from "../../platform/self.ts";
import { defineCommand, type Input, Misuse, toggle, valued } from "../command.ts";
import { allowOption, configOption } from "../options.ts";

const DESKTOP = ["DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"];
/** Hosts start a server with almost no environment, and often with a shorter PATH than a terminal's. */
const NEEDED: Record<string, string[]> = {
  shell: ["PATH", "PATHEXT", "COMSPEC", "LANG"],
  git: ["PATH"],
  browser: ["PATH", ...DESKTOP],
  gui: ["PATH", "LANG", ...DESKTOP],
  scheduler: ["PATH", ...DESKTOP],
};

/** The flags of `deskhand serve` that hold wherever it is started. */
export function serveFlags(values: { project?: string; config?: string; allow?: string[] }): string[] {
  const absolute = (path: string): string => realPath(absolutePath(".", path));
  return [
    ...["--project", absolute(values.project ?? ".")],
    ...(values.config ? ["--config", absolute(values.config)] : []),
    ...(values.allow ?? []).flatMap((rule) => ["--allow", rule]),
  ];
}

const flags = {
  vscode: toggle("mcp --vscode"),
  project: valued("FOLDER", "mcp entry --project"),
  ...configOption,
  ...allowOption,
};

export const command = defineCommand({
  details: ["mcp entry: details", BUILT_IN_SERVERS],
  flags,
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  const unknown = positionals.find((name): boolean => !isBuiltIn(name));
  if (unknown !== undefined) throw new Misuse("cli.not_built_in", { name: unknown });
  const entries = positionals.map((name) => {
    const inherited = Object.fromEntries((NEEDED[name] ?? []).map((variable) => [variable, process.env[variable]]));
    const env = { DESKHAND_HOME: homeFolder(), ...inherited };
    return [`deskhand-${name}`, { type: "stdio", ...selfCommand(["serve", name, ...serveFlags(values)]), env }];
  });
  console.log(JSON.stringify({ [values.vscode ? "servers" : "mcpServers"]: Object.fromEntries(entries) }, null, 2));
  return EXIT.done;
}
