// The commands that outlast their call.
import { BACKGROUND_NOTIFICATION, type BackgroundCommand } from "../../src/mcp/extension.ts";
import { Failure } from "../../src/platform/errors.ts";
import type { CallContext } from "../kit/tool.ts";
import type { Command } from "./command.ts";

const MAX_RUNNING = 20;

const commands = new Map<string, Command>();
/** The calls that wait for a command, each with whether the user has asked to go on without it. */
export const waitingCalls = new Set<{ isSentAway: boolean }>();
let lastId = 0;

function running(): BackgroundCommand[] {
  return [...commands]
    .filter(([, { ending }]) => !ending)
    .map(([id, { plan, started }]) => ({ id, command: plan.text, started }));
}

export function checkRoom(): void {
  if (running().length >= MAX_RUNNING) throw new Failure("shell.too_many_background", { limit: MAX_RUNNING });
}

/** Gives the command an id, and keeps Deskhand's own agent told of what is running. */
export function keep(command: Command, { host, notify }: CallContext): string {
  const id = String(++lastId);
  commands.set(id, command);
  const tell = (): void => void (host === "deskhand" && notify(BACKGROUND_NOTIFICATION, { commands: running() }));
  tell();
  void command.ended.then(tell);
  return id;
}

export function find(id: string): Command {
  const command = commands.get(id);
  if (command) return command;
  throw new Failure("shell.unknown_id", { id, ids: [...commands.keys()] });
}

export function drop(id: string): void {
  commands.delete(id);
}
