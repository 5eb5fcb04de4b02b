import {
  savedMessage,
  serverPromptName,
  serverPromptValues,
  skillMessage,
  splitCommand,
} from "../../agent/command-prompts.ts";
import type { Skill } from "../../agent/skills.ts";
import type { McpPrompt } from "../../mcp/types.ts";
import { t } from "../../messages/telling.ts";
import { Failure } from "../../platform/errors.ts";
import type { Conversation, Offers } from "../conversation.ts";
import { ask } from "../dialogs.ts";
import { builtInCommands } from "./built-in.ts";

export interface Command {
  name: string;
  about: string;
  /** It changes nothing, so it need not wait for the turn's end. */
  anytime?: boolean;
  /** It sends a message to the model, which is shown instead of the typed line. */
  sendsMessage?: boolean;
  run(conversation: Conversation, args: string): void | Promise<void>;
}

/** The first command of each name wins. Built-in ones come first, so that a project's skill cannot replace one. */
export function commandsOf(skills: Skill[], saved: Skill[], offers: Offers): Command[] {
  const all = [
    ...builtInCommands(),
    ...skills.map(skillCommand),
    ...saved.map(savedCommand),
    ...offers.flatMap(({ server, prompts }) => prompts.map((prompt) => promptCommand(server, prompt))),
  ];
  return all.filter((command) => all.find(({ name }) => name === command.name) === command);
}

const ALIASES: Record<string, string> = { exit: "quit", clear: "new" };

/** What a line calls, if it has the form of a command. */
export function findCommand(commands: Command[], line: string) {
  const { name: typed, args = "" } = splitCommand(line) ?? {};
  if (typed === undefined) return undefined;
  const named = (name?: string) => commands.find((command) => command.name.toLowerCase() === name);
  const command = named(typed.toLowerCase()) ?? named(ALIASES[typed.toLowerCase()]);
  // Pasted text may begin with a mark that only looks like a slash.
  if (!command && !line.startsWith("/")) return undefined;
  const run = (conversation: Conversation) => {
    if (!command) throw new Failure("terminal.no_such_command", { name: typed });
    if (!command.sendsMessage) conversation.transcript.command(line);
    return command.run(conversation, args);
  };
  return { command, run };
}

function skillCommand(skill: Skill): Command {
  return {
    name: skill.name,
    about: skill.description,
    sendsMessage: true,
    run: (conversation, args) => conversation.send(skillMessage(skill, args)),
  };
}

function savedCommand(saved: Skill): Command {
  return {
    name: saved.name,
    about: saved.description,
    sendsMessage: true,
    async run(conversation, args) {
      conversation.send(await savedMessage(saved, args, (text) => conversation.attach(text)));
    },
  };
}

function promptCommand(server: string, prompt: McpPrompt): Command {
  return {
    name: serverPromptName(server, prompt),
    about: prompt.description ?? t("terminal.about_prompt", { server }),
    async run(conversation, args) {
      const values = serverPromptValues(prompt, args);
      for (const { name, description, required } of prompt.arguments ?? []) {
        if (!required || values[name]) continue;
        const value = await ask(conversation.terminal.screen, { title: name, note: description });
        if (!value) return;
        values[name] = value;
      }
      conversation.send(
        await conversation.during(t("terminal.asking"), () =>
          conversation.agent.getPrompt(server, prompt.name, values),
        ),
      );
    },
  };
}
