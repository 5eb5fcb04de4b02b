import * as z from "zod";
import { Failure } from "../../src/platform/errors.ts";
import { findShell } from "../../src/platform/shell.ts";
import { analyseCommand } from "../../src/policy/commands.ts";
import { defineServer, defineTool, type ToolOutput } from "../kit/tool.ts";
import { Command } from "./command.ts";

const MAX_COMMAND_CHARACTERS = 30_000;
const MAX_BACKGROUND = 20;
/** A command that fails at once does so within this, and the model need not ask again. */
const FIRST_LOOK_SECONDS = 1;
const OUTPUT_WAIT_SECONDS = 10;

const background = new Map<string, Command>();
let lastId = 0;

const run = defineTool({
  name: "run",
  description:
    "Run a command in the project folder, in a new shell with no input. For a server or watcher, set background.",
  group: "execute",
  kind: "execute",
  authorizes: true,
  input: z.object({
    command: z.string().trim().min(1).max(MAX_COMMAND_CHARACTERS, "too long; write a script file and run that"),
    timeout: z.number().positive().max(86_400).optional().describe("seconds"),
    background: z.boolean().optional(),
  }),
  async run({ command: text, timeout, background: detach }, context) {
    const shell = findShell(context.config.shell.program);
    const { nestedDelete, ...subject } = analyseCommand(text, shell.dialect);
    if (nestedDelete) throw new Failure("shell.nested_delete");
    const title = subject.dangerous
      ? "Run a command that deletes folders (files__delete can be undone; this cannot)"
      : "Run a command";
    await context.authorize({ subjects: [subject], describe: () => ({ title, preview: text, format: "command" }) });
    if (detach && [...background.values()].filter(({ ending }) => !ending).length >= MAX_BACKGROUND) {
      throw new Failure("shell.too_many_background", { limit: MAX_BACKGROUND });
    }
    const command = await Command.start(shell, text, context);
    const seconds = detach ? FIRST_LOOK_SECONDS : (timeout ?? context.config.shell.timeout);
    await command.wait(seconds, context);
    if (command.ending) return report(command);
    if (detach && !context.signal.aborted) {
      if (timeout) setTimeout(() => command.stop(), timeout * 1000);
      background.set(String(++lastId), command);
      return report(command, `Running in the background with id ${lastId}.`);
    }
    await command.stop();
    return {
      ...report(command, `Timed out after ${seconds} s, and was stopped. Give a longer timeout, or set background.`),
      isError: true,
    };
  },
});

// These touch only what `run` was allowed to start.
const input = z.object({ id: z.coerce.string() });

const output = defineTool({
  name: "output",
  description: "New output of a background command. Waits a little for some.",
  group: "read",
  kind: "read",
  input,
  async run({ id }, context) {
    const command = find(id);
    if (command.output.isEmpty) await command.wait(OUTPUT_WAIT_SECONDS, context, () => !command.output.isEmpty);
    return report(command, command.ending ? undefined : `Still running after ${command.seconds} s.`);
  },
});

const stop = defineTool({
  name: "stop",
  description: "Stop a background command.",
  group: "board",
  kind: "execute",
  input,
  async run({ id }) {
    const command = find(id);
    const state = command.ending ? undefined : "Stopped.";
    await command.stop();
    background.delete(id);
    return report(command, state);
  },
});

function find(id: string): Command {
  const command = background.get(id);
  if (command) return command;
  throw new Failure("shell.unknown_id", { id, ids: [...background.keys()] });
}

/** `state` is for a command that has not ended by itself. */
function report({ output, ending }: Command, state?: string): ToolOutput {
  const status = state ?? (ending?.signal ? `Ended by ${ending.signal}.` : `Exit code ${ending?.code}.`);
  const text = output.take({ moreMayCome: !ending });
  return { text: text ? `${text}\n[${status}]` : `[${status}]`, isError: state === undefined && ending?.code !== 0 };
}

export default defineServer({ summary: "run commands", tools: [run, output, stop] });
