import { homedir } from "node:os";
import { basename, sep } from "node:path";
import { Failure } from "../platform/errors.ts";

export function requiredVariable(name: string, env: NodeJS.ProcessEnv): string {
  const value = env[name];
  if (value === undefined) throw new Failure("mcp.variable_unset", { name });
  return value;
}

/** Fills in the home folder for `~`, `~/path` and `--option=~/path`. A server is started with no shell to do that. */
export function expandHome(text: string): string {
  return text.replace(/^(--?[\w-]+=)?~(?=$|[\\/])/, (_, option = "") => option + homedir());
}

/** Fills in the placeholders of Claude Code, Cursor and VS Code, once. Anything else stays as it is. */
export function expand(text: string, project: string, env: NodeJS.ProcessEnv): string {
  const fixed = new Map([
    ["workspaceFolder", project],
    ["workspaceFolderBasename", basename(project)],
    ["CLAUDE_PROJECT_DIR", project],
    ["userHome", homedir()],
    ["pathSeparator", sep],
    ["/", sep],
  ]);
  const placeholder = /\$\{(?:input:([^}]+)|(?:env:)?([A-Za-z_]\w*|\/)(?::-([^}]*))?)\}/g;
  return text.replace(placeholder, (_, input?: string, name = "", fallback?: string) => {
    // VS Code would prompt for it. Deskhand may have nobody to ask.
    if (input) return requiredVariable(input.toUpperCase().replace(/\W/g, "_"), env);
    return fixed.get(name) ?? (fallback === undefined ? requiredVariable(name, env) : env[name] || fallback);
  });
}
