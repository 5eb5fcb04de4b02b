// What a command declares about itself. dispatch.ts parses by it, and help.ts describes it.
import type { parseArgs } from "node:util";
import type { HelpText } from "../messages/en/help.ts";
import { UsageError } from "../platform/errors.ts";

export interface Flag {
  type: "string" | "boolean";
  /** What the help calls its value, such as FILE. */
  value?: string;
  short?: string;
  multiple?: boolean;
  /** A flag without this is accepted, and left out of the help. */
  help?: HelpText;
}

export type Flags = Record<string, Flag>;

/** A flag that takes no value. */
export const toggle = (help: HelpText) => ({ type: "boolean", help }) as const;
/** A flag that takes one value. */
export const valued = (value: string, help: HelpText) => ({ type: "string", value, help }) as const;
/** A flag that takes a value, and may be given many times. */
export const repeated = (value: string, help: HelpText) => ({ ...valued(value, help), multiple: true }) as const;

/** Flags that scripts may already pass to a command on which they have no effect. */
export function unlisted<const F extends Flags>(flags: F): F {
  return Object.fromEntries(Object.entries(flags).map(([name, flag]) => [name, { ...flag, help: undefined }])) as F;
}

export type Values<F extends Flags> = ReturnType<typeof parseArgs<{ options: F }>>["values"];

export interface Input<F extends Flags> {
  values: Values<F>;
  positionals: string[];
  /** The flags that have a value, in the order in which they were typed. */
  typed: { name: string; value: string }[];
}

export interface Command<F extends Flags = Flags> {
  /** What the help says after the summary. */
  details?: HelpText;
  flags: F;
  /** Rewrites the arguments before they are parsed. */
  prepare?(args: string[]): string[];
  /** The error for too few or too many positionals, where the command has better advice than the general one. */
  miscounted?(positionals: string[]): UsageError;
  /** Positionals that it does not declare get a warning instead of an error. */
  ignoresPositionals?: boolean;
  /** Returns the exit code. */
  run(input: Input<F>): Promise<number> | number;
}

/** A command that only chooses among others. */
export interface Group {
  details?: HelpText;
  subcommands: Entry[];
  /** The name of the subcommand that runs when none is given. */
  default?: string;
}

/** A command's line in its parent's list. It is all that is known of a command before its code is loaded. */
export interface Entry {
  name: string;
  aliases?: string[];
  /** As the help shows them. `[NAME]` may be left out, and `NAME...` may be repeated. The count is checked by these. */
  positionals?: string[];
  /** A command without one is for Deskhand's own use, and is left out of the help. */
  summary?: HelpText;
  /** Its name has always been able to begin a prompt, as in `deskhand setup the database`, and still does. */
  beginsPrompts?: true;
  /** It may show a window, a page or a notification, which is in the system's language even when its output is piped. */
  usesScreen?: true;
  /** Its streams belong to another program, so that it never speaks another language than English on them. */
  forProgram?: true;
  load(): Promise<Command | Group> | Command | Group;
}

/** Gives `run` the types of the flags. */
export function defineCommand<const F extends Flags>(command: Command<F>): Command {
  return command as unknown as Command;
}

/** A usage error that is shown with the command's help under it. */
export class Misuse extends UsageError {}
