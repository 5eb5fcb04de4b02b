import { UNATTENDED_ENV } from "../../platform/invocation.ts";

/** A person confirms a command by typing it. One that the agent's shell started has no such confirmation. */
export function isAgentShell(): boolean {
  return process.env.DESKHAND_AGENT === UNATTENDED_ENV.DESKHAND_AGENT;
}
