import * as z from "zod";
import { TO_BACKGROUND_NOTIFICATION } from "../../src/mcp/extension.ts";
import { sentence } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";
import { refuseIfDenied } from "../../src/policy/authorize.ts";
import { analyseCommand } from "../../src/policy/commands.ts";
import { defineServer, defineTool } from "../kit/tool.ts";
import { drop, find, waitingCalls } from "./background.ts";
import { withCheckpoint } from "./checkpoint.ts";
import { runCommand } from "./run.ts";

const MAX_COMMAND_CHARACTERS = 30_000;
const OUTPUT_WAIT_SECONDS = 10;

const run = defineTool({
  name: "run",
  description:
    "Run a command in the project folder, in a new shell with no input. For a server or watcher, set background. For a REPL or a program that asks, set interactive.",
  group: "execute",
  kind: "execute",
  authorizes: true,
  mayOnlyLook: true,
  input: z.object({
    command: z.string().trim().min(1).max(MAX_COMMAND_CHARACTERS, "too long; write a script file and run that"),
    cwd: z.string().optional(),
    timeout: z.number().positive().max(86_400).optional().describe("seconds"),
    background: z.boolean().optional(),
    interactive: z.boolean().optional(),
  }),
  run: runCommand,
});

// These touch only what `run` was allowed to start.
const id = z.coerce.string();

const input = defineTool({
  name: "input",
  offeredLater: true,
  description: "Type a line into an interactive command, and get what follows. \\u0003 is Ctrl+C, \\u0004 Ctrl+D.",
  group: "execute",
  kind: "execute",
  authorizes: true,
  input: z.object({ id, text: z.string().max(MAX_COMMAND_CHARACTERS) }),
  async run({ id, text }, context) {
    const command = find(id);
    const { plan } = command;
    if (!plan.interactive) throw new Failure("shell.no_terminal", { id });
    // The program may be a shell, so what is typed is held to the rules for commands.
    const { nestedDelete, ...typed } = analyseCommand(text, plan.shell.dialect);
    if (nestedDelete) throw new Failure("shell.nested_delete");
    const subjects = [{ ...typed, harmless: !typed.dangerous }];
    refuseIfDenied({ server: "shell", tool: "run", group: "execute", subjects }, context.policy);
    const title = sentence("shell.ask_type_deleting");
    await context.authorize({ subjects, describe: () => ({ title, preview: text, format: "command" }) });
    return withCheckpoint(plan, context, async () => {
      command.type(keysFor(text));
      await command.wait(context.config.shell.timeout, context, () => command.seemsToWait);
      return command.report(command.ending ? undefined : sentence("outcome.still_running", {}));
    });
  },
});

/** Enter is added, unless the text ends in it or in another control key. */
function keysFor(text: string): string {
  const keys = text.replace(/\r?\n/g, "\r");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: an arrow key is sent as an escape sequence
  return /(\p{Cc}|\x1b[[O][\d;]*[A-Z~])$/u.test(keys) ? keys : `${keys}\r`;
}

const output = defineTool({
  name: "output",
  offeredLater: true,
  description: "New output of a background command. Waits a little for some.",
  group: "read",
  kind: "read",
  input: z.object({ id }),
  async run({ id }, context) {
    const command = find(id);
    const report = () =>
      command.report(command.ending ? undefined : sentence("outcome.still_running", { seconds: command.seconds }));
    if (command.ending || !command.output.isEmpty || context.byUser) return report();
    return withCheckpoint(command.plan, context, async () => {
      await command.wait(OUTPUT_WAIT_SECONDS, context, () => !command.output.isEmpty);
      return report();
    });
  },
});

const stop = defineTool({
  name: "stop",
  offeredLater: true,
  description: "Stop a background command.",
  group: "board",
  kind: "execute",
  input: z.object({ id }),
  async run({ id }) {
    const command = find(id);
    const state = command.ending ? undefined : sentence("outcome.stopped");
    await command.stop();
    drop(id);
    return command.report(state);
  },
});

export default defineServer({
  summary: "run commands",
  tools: [run, input, output, stop],
  notified(method) {
    if (method === TO_BACKGROUND_NOTIFICATION) for (const call of waitingCalls) call.isSentAway = true;
  },
});
