import { findBrowser } from "../../../mcp-servers/browser/find.ts";
import { builtInServer } from "../../agent/built-in.ts";
import type { Setup } from "../../config/load.ts";
import { BUILT_IN_SERVERS } from "../../config/servers.ts";
import { type ClientOptions, McpClient } from "../../mcp/client.ts";
import { connectServer } from "../../mcp/configured.ts";
import { stdioTransport } from "../../mcp/stdio.ts";
import { sentence } from "../../messages/index.ts";
import { createFetch } from "../../platform/network.ts";
import { type Check, check } from "./check.ts";
import { DAMAGED } from "./machine.ts";

export function serverChecks(setup: Setup): Check[] {
  const { config, project } = setup;
  const options: ClientOptions = {
    root: project,
    fetch: createFetch(config.network),
    ask: async () => ({ action: "cancel" }),
  };
  const builtIn = BUILT_IN_SERVERS.map((name) =>
    check(`server ${name}`, DAMAGED, () =>
      countTools(McpClient.connect(stdioTransport(builtInServer(name, setup)), options)),
    ),
  );
  const configured = Object.entries(config.mcpServers).map(([name, entry]) =>
    check(`server ${name}`, sentence("doctor.fix_server", { name }), () =>
      countTools(connectServer(entry, { ...options, account: { name, home: setup.home } })),
    ),
  );
  const browser = () => findBrowser(config.browser.executable);
  return [...builtIn, ...configured, check("browser", sentence("doctor.fix_browser"), browser, "warn")];
}

async function countTools(connecting: Promise<McpClient>): Promise<string> {
  const client = await connecting;
  try {
    return sentence("doctor.tools", { count: (await client.listTools()).length });
  } finally {
    await client.close();
  }
}
