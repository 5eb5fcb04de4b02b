// The slash commands that make sense in an editor, which has its own for sessions and modes.
import type { AvailableCommand } from "@agentclientprotocol/sdk";
import type { Agent, Prompt } from "../agent/api.ts";
import { type Attachable, withAttachments } from "../agent/attachments.ts";
import {
  initMessage,
  savedMessage,
  serverPromptName,
  serverPromptValues,
  skillMessage,
} from "../agent/command-prompts.ts";
import { asAscii } from "../agent/full-width.ts";
import { findSavedPrompts } from "../agent/saved-prompts.ts";
import { findSkills, skillFolders } from "../agent/skills.ts";
import type { Setup } from "../config/load.ts";
import { modelNamed } from "../config/model-name.ts";
import { t, tell } from "../messages/telling.ts";
import { Failure } from "../platform/errors.ts";
import { fenced, toldDiff } from "./calls.ts";

export interface Command extends AvailableCommand {
  /** Gives a message for the model, or Markdown for the user. */
  run(args: string, signal: AbortSignal): Promise<Prompt | string> | Prompt | string;
}

export interface CommandHost {
  agent: Agent;
  setup: Setup;
  attachable(): Attachable;
  /** Throws if one of these files, named from the project, has unsaved changes. */
  refuseIfUnsaved(files: string[], signal: AbortSignal): Promise<void>;
}

export function builtInCommands({ agent, refuseIfUnsaved }: CommandHost): Command[] {
  const undone: string[][] = [];
  return [
    {
      name: "compact",
      description: t("acp.about_compact"),
      run: () => agent.compact().then(() => ""),
    },
    {
      name: "undo",
      description: t("acp.about_undo"),
      async run(_, signal) {
        const files = (await agent.pastTurns()).findLast((turn) => turn.files.length > 0)?.files ?? [];
        await refuseIfUnsaved(files, signal);
        if (files.length > 0) undone.push(files);
        return fenced(tell(await agent.undo()));
      },
    },
    {
      name: "redo",
      description: t("acp.about_redo"),
      async run(_, signal) {
        await refuseIfUnsaved(undone.at(-1) ?? [], signal);
        undone.pop();
        return fenced(tell(await agent.redo()));
      },
    },
    {
      name: "diff",
      description: t("acp.about_diff"),
      run: () => agent.diff().then((diff) => (diff.trim() ? fenced(toldDiff(diff), "diff") : t("acp.no_changes"))),
    },
    {
      name: "model",
      description: t("acp.about_model"),
      input: { hint: "[PROVIDER/]NAME" },
      async run(name) {
        if (name) await agent.setModel(modelNamed(asAscii(name)));
        return t("acp.model_is", { model: agent.status().model });
      },
    },
    { name: "init", description: t("acp.about_init"), run: initMessage },
  ];
}

/** The user's skills and saved commands, and the problems of those that could not be read. */
export async function ownCommands({
  setup,
  attachable,
}: CommandHost): Promise<{ commands: Command[]; problems: string[] }> {
  const { skills } = await findSkills(skillFolders(setup.project, setup.home));
  const saved = await findSavedPrompts(setup.project, setup.home);
  const attach = (text: string): Promise<Prompt> => withAttachments(text, attachable());
  const input = { hint: t("acp.arguments_hint") };
  const commands = [
    ...skills.map(
      (skill): Command => ({
        name: skill.name,
        description: skill.description,
        input,
        run: (args) => skillMessage(skill, args),
      }),
    ),
    ...saved.skills.map(
      (one): Command => ({
        name: one.name,
        description: one.description,
        input,
        run: (args) => savedMessage(one, args, attach),
      }),
    ),
  ];
  return { commands, problems: saved.problems };
}

export async function serverCommands({ agent }: CommandHost): Promise<Command[]> {
  return (await agent.offers()).flatMap(({ server, prompts }) =>
    prompts.map((prompt): Command => {
      const name = serverPromptName(server, prompt);
      const hint = prompt.arguments?.map((argument) => argument.name).join(" ");
      return {
        name,
        description: prompt.description ?? server,
        input: hint ? { hint } : undefined,
        run(args) {
          const values = serverPromptValues(prompt, args);
          if (prompt.arguments?.some((argument) => argument.required && !values[argument.name]))
            throw new Failure("acp.missing_arguments", { name, hint: String(hint) });
          return agent.getPrompt(server, prompt.name, values);
        },
      };
    }),
  );
}
