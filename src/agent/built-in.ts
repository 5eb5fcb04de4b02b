import { childEnvironment } from "../config/child-environment.ts";
import type { Setup } from "../config/load.ts";
import type { BuiltInServer } from "../config/servers.ts";
import { FOR_AGENT_VARIABLE, type Listing } from "../mcp/extension.ts";
import type { StdioServer } from "../mcp/stdio.ts";
import { selfCommand } from "../platform/self.ts";
import browser from "./listings/browser.json" with { type: "json" };
import docs from "./listings/docs.json" with { type: "json" };
import files from "./listings/files.json" with { type: "json" };
import git from "./listings/git.json" with { type: "json" };
import gui from "./listings/gui.json" with { type: "json" };
import kanban from "./listings/kanban.json" with { type: "json" };
import scheduler from "./listings/scheduler.json" with { type: "json" };
import shell from "./listings/shell.json" with { type: "json" };

/** How one of our own servers is started, as any host would. */
export function builtInServer(name: BuiltInServer, { home, project, config }: Setup): StdioServer {
  const env = { ...childEnvironment(config, { keepSecrets: name === "gui" }), DESKHAND_HOME: home };
  return { ...selfCommand(["serve", name]), env, cwd: project, tidy: true };
}

/** The same for the agent, which needs less of the protocol, so that it starts sooner. */
export function serverForAgent(name: BuiltInServer, setup: Setup): StdioServer {
  const server = builtInServer(name, setup);
  return { ...server, env: { ...server.env, [FOR_AGENT_VARIABLE]: "1" } };
}

/** Written by `npm run listings`, so that the agent knows these tools without starting a server. */
export const BUILT_IN_LISTINGS = { files, shell, kanban, git, docs, browser, gui, scheduler } as Record<
  BuiltInServer,
  Listing
>;
