import { withVariables } from "../platform/child-environment.ts";
import type { JobSpec } from "./spec.ts";

const SESSION = ["DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"];
const GENERAL = ["PATH", "LANG", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy"];

/** The variables that are stored with a job. Others may hold secrets. */
export function environmentToKeep(env = process.env): Record<string, string> {
  return Object.fromEntries([...SESSION, ...GENERAL].flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** The background process's environment, with what the job kept. */
export function environmentOf({ environment }: JobSpec, env = process.env): NodeJS.ProcessEnv {
  // After a new log-on the display has the same name but a new session, so the current session's variables win.
  const sameDisplay = env.DISPLAY !== undefined && env.DISPLAY === environment.DISPLAY;
  const kept = Object.entries(environment).filter(([name]) => !(sameDisplay && SESSION.includes(name) && env[name]));
  return withVariables(env, Object.fromEntries(kept));
}
