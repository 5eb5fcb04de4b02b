import type { Config } from "../config/schema.ts";
import type { Code, MessageData } from "../messages/index.ts";
import type { Mode } from "../policy/decide.ts";
import type { Group } from "../policy/rules.ts";

// What Deskhand's agent and its own servers tell each other beyond plain MCP. Other hosts ignore all of it.

/** Set for a server that the agent starts. It then loads only as much of the protocol as the agent uses. */
export const FOR_AGENT_VARIABLE = "DESKHAND_SERVES_AGENT";
/** In a call's `_meta`: a `CallScope`. */
export const SCOPE_KEY = "deskhand/scope";
/** In an elicitation's `_meta`: an `Approval`. */
export const APPROVAL_KEY = "deskhand/approval";
/** In a result's `_meta`: `ToolDetails`. */
export const DETAILS_KEY = "deskhand/details";
/** In the `_meta` of a result, an elicitation or progress: what its sentences were made from, so that a person can be told them. */
export const ORIGINS_KEY = "deskhand/origins";
/** In a result's `_meta`: the model now needs the server's tools that are `offeredLater`. */
export const LATER_TOOLS_KEY = "deskhand/later-tools";
/** A server's notification, `{reason}`, that ends the run as Ctrl+C would. */
export const STOPPED_NOTIFICATION = "notifications/deskhand/stopped";
/** The agent's notification that a turn is over, so that a server lets go of the mouse. */
export const TURN_ENDED_NOTIFICATION = "notifications/deskhand/turn_ended";
/** The agent's notification, `{call}`, that a call is to end now. Unlike a cancelled one, it still gives its result. */
export const INTERRUPT_NOTIFICATION = "notifications/deskhand/interrupt";
/** The agent's notification that the commands being waited for are to go on in the background. */
export const TO_BACKGROUND_NOTIFICATION = "notifications/deskhand/to_background";
/** The shell server's notification, `{commands}`, of each `BackgroundCommand` that is running now. */
export const BACKGROUND_NOTIFICATION = "notifications/deskhand/background";

export interface BackgroundCommand {
  id: string;
  command: string;
  /** In milliseconds since 1970. */
  started: number;
}

export interface CallScope {
  session: string;
  /** Goes up with each prompt. */
  turn: number;
  /** The start of the turn's prompt, by which undo names the turn. */
  prompt?: string;
  /** The user made this call, not the model. */
  byUser?: boolean;
  /** The sub-agent that made this call. It has read only what it read itself. */
  delegate?: string;
  /** The id of the call, which an approval gives back. */
  call?: string;
  project: string;
  configFile?: string;
  config: Omit<Config, "mcpServers">;
  mode: Mode;
  /** Whether a person is there to answer a question. */
  attended: boolean;
  /** An editor may hold unsaved changes, so a server asks about a file, by `overwrites`, before it changes it. */
  inEditor?: boolean;
  /** The model is a small one, so a tool shows it what a strong one would work out or look up. */
  small?: boolean;
  /** The files that a prompt gave the model whole, which count as read: the SHA-256 of each, by its resolved path. */
  attached?: Record<string, string>;
}

/** What kind of thing a tool does, so that a front end need not guess from its name. */
export type ToolKind =
  "read" | "search" | "edit" | "move" | "delete" | "execute" | "browse" | "desktop" | "board" | "other";

/** What a tool gives the screen, apart from what it gives the model. */
export interface ToolDetails {
  /** A unified diff. */
  diff?: string;
  /** Why undo does not cover what the call changed. */
  uncovered?: string;
  /** The call was refused. The list has the rules that would allow it, where nobody could be asked. */
  needs?: string[];
  /** Why the call failed, where that was an expected failure. */
  error?: { code: Code; data: MessageData };
}

/** A server's tools, as the agent knows them before it starts the server. */
export interface Listing {
  /** The line that the model sees until the tools are loaded. */
  summary: string;
  instructions?: string;
  tools: {
    name: string;
    description?: string;
    inputSchema: Record<string, unknown>;
    group: Group;
    kind?: ToolKind;
    offeredLater?: true;
  }[];
}
