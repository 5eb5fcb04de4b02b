import { isAbsolute, join, relative } from "node:path";
import type { AgentContext, ClientCapabilities } from "@agentclientprotocol/sdk";
import { isInside } from "../platform/paths.ts";

/** The editor, as one session sees it. */
export interface Editor {
  client: AgentContext;
  capabilities: ClientCapabilities;
  sessionId: string;
  /** The project as the editor names it. */
  cwd: string;
  /** The same with links resolved, as the tools name it. */
  project: string;
}

/** An editor finds a buffer only by its own spelling of the path. A relative one starts at the project. */
export function editorPath({ cwd, project }: Pick<Editor, "cwd" | "project">, path: string): string {
  if (!isAbsolute(path)) return join(cwd, path);
  return isInside(project, path) ? join(cwd, relative(project, path)) : path;
}
