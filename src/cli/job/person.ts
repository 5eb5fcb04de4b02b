import { UNATTENDED_ENV } from "../../platform/invocation.ts";

/** Typing a command is its confirmation, which does not count where the agent typed it. */
export function isAgentShell(): boolean {
  return process.env.DESKHAND_AGENT === UNATTENDED_ENV.DESKHAND_AGENT;
}
