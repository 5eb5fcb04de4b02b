import { parseArgsStringToArgv } from "string-argv";
import { savedPromptText } from "../../agent/saved-prompts.ts";
import { type Skill, skillPrompt } from "../../agent/skills.ts";
import type { McpPrompt } from "../../mcp/types.ts";
import { Failure } from "../../platform/errors.ts";
import type { Conversation, Offers } from "../conversation.ts";
import { ask } from "../dialogs.ts";
import { attachment } from "../input/attachments.ts";
import { BUILT_IN } from "./built-in.ts";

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
    ...BUILT_IN,
    ...skills.map(skillCommand),
    ...saved.map(savedCommand),
    ...offers.flatMap(({ server, prompts }) => prompts.map((prompt) => promptCommand(server, prompt))),
  ];
  return all.filter((command) => all.find(({ name }) => name === command.name) === command);
}

const ALIASES: Record<string, string> = { exit: "quit", clear: "new" };

/** What a line calls, if it has the form of a command. A path such as /tmp/shot.png does not. */
export function findCommand(commands: Command[], line: string) {
  const [, typed, args = ""] = /^\/([^\s/]+)(?:\s+(.*))?$/s.exec(line) ?? [];
  if (typed === undefined) return undefined;
  const named = (name?: string) => commands.find((command) => command.name.toLowerCase() === name);
  const command = named(typed.toLowerCase()) ?? named(ALIASES[typed.toLowerCase()]);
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
    run: (conversation, args) =>
      conversation.send({
        text: `/${skill.name} ${args}`.trim() + attachment(`skill ${skill.name}`, skillPrompt(skill, args)),
      }),
  };
}

function savedCommand(saved: Skill): Command {
  return {
    name: saved.name,
    about: saved.description,
    sendsMessage: true,
    async run(conversation, args) {
      const { text, images } = await conversation.attach(savedPromptText(saved, args));
      conversation.send({ text: `/${saved.name} ${args}`.trim() + attachment(`command ${saved.name}`, text), images });
    },
  };
}

function promptCommand(server: string, prompt: McpPrompt): Command {
  const wanted = prompt.arguments ?? [];
  return {
    name: `${server}:${prompt.name}`.replace(/[\s/]+/g, "-"),
    about: prompt.description ?? `A prompt of ${server}`,
    async run(conversation, args) {
      const words = wanted.length === 1 ? [args] : parseArgsStringToArgv(args);
      const values: Record<string, string> = {};
      for (const [index, { name, description, required }] of wanted.entries()) {
        let value = (index === wanted.length - 1 ? words.slice(index).join(" ") : words[index]) || undefined;
        if (required) {
          value ??= await ask(conversation.terminal.screen, { title: name, note: description });
          if (!value) return;
        }
        if (value) values[name] = value;
      }
      conversation.send(
        await conversation.during("Asking", () => conversation.agent.getPrompt(server, prompt.name, values)),
      );
    },
  };
}
