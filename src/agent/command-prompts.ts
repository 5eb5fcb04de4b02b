// The messages that slash commands send, in every front end. What was typed comes first, and the rest is attached.
import { parseArgsStringToArgv } from "string-argv";
import type { McpPrompt } from "../mcp/types.ts";
import type { Prompt } from "./api.ts";
import { attachment } from "./attachments.ts";
import { asAscii } from "./full-width.ts";
import { savedPromptText } from "./saved-prompts.ts";
import { type Skill, skillPrompt } from "./skills.ts";

const INIT = `Write AGENTS.md in the project's root, or improve the one that is there. A coding agent reads it at the start of \
every session. Look at the README, the build files and some of the code first. Give only what an agent could not \
guess: the commands to build, test and lint, the layout, the conventions and the pitfalls. Keep it under 60 lines, \
in the language of the project's own documents.`;

const typed = (name: string, args: string): string => `/${name} ${args}`.trim();

/**
 * The parts of a line that has the form of a command. A path such as /tmp/shot.png does not. A Chinese input method
 * types ／ or 、 for the slash.
 */
export function splitCommand(line: string): { name: string; args: string } | undefined {
  const [, name, args = ""] = /^[/／、]([^\s/]+)(?:\s+(.*))?$/s.exec(line) ?? [];
  return name === undefined ? undefined : { name: asAscii(name), args };
}

export function initMessage(args: string): Prompt {
  return { text: typed("init", args) + attachment("instructions", INIT) };
}

export function skillMessage(skill: Skill, args: string): Prompt {
  return { text: typed(skill.name, args) + attachment(`skill ${skill.name}`, skillPrompt(skill, args)) };
}

/** `attach` adds the files that the saved text mentions. */
export async function savedMessage(
  saved: Skill,
  args: string,
  attach: (text: string) => Promise<Prompt>,
): Promise<Prompt> {
  const { text, images } = await attach(savedPromptText(saved, args));
  return { text: typed(saved.name, args) + attachment(`command ${saved.name}`, text), images };
}

export function serverPromptName(server: string, { name }: McpPrompt): string {
  return `${server}:${name}`.replace(/[\s/]+/g, "-");
}

/** The values that `args` gives a server's prompt, in order. The last one takes the rest of the line. */
export function serverPromptValues({ arguments: wanted = [] }: McpPrompt, args: string): Record<string, string> {
  const words = wanted.length === 1 ? [args] : parseArgsStringToArgv(args);
  const values = wanted.map(({ name }, index) => [
    name,
    index === wanted.length - 1 ? words.slice(index).join(" ") : words[index],
  ]);
  return Object.fromEntries(values.filter(([, value]) => value));
}
