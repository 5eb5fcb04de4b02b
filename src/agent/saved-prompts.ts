// The user's own slash commands: a Markdown file each, as Claude Code keeps them in .claude/commands.
import { globSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { sentence } from "../messages/index.ts";
import { messageOf } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import { type FoundSkills, readSkill, type Skill, splitFrontMatter } from "./skills.ts";

/** A file in a subfolder is called `folder:name`. An earlier place wins a name. */
export async function findSavedPrompts(project: string, home: string, userHome = homedir()): Promise<FoundSkills> {
  const folders = [join(project, ".deskhand"), join(project, ".claude"), home, join(userHome, ".claude")];
  const found: FoundSkills = { skills: [], problems: [] };
  for (const folder of new Set(folders.map((parent) => join(parent, "commands")))) {
    for (const file of globSync("**/*.[mM][dD]", { cwd: folder }).sort()) {
      const path = join(folder, file);
      const name = file
        .slice(0, -".md".length)
        .toLowerCase()
        .replace(/[\\/]/g, ":")
        .replace(/[\s\p{Cc}]+/gu, "-");
      if (found.skills.some((earlier) => earlier.name === name)) continue;
      try {
        found.skills.push({ ...readSkill(path, (await import("yaml")).parse), name });
      } catch (error) {
        found.problems.push(sentence("agent.command_skipped", { path, cause: oneLine(messageOf(error), 200) }));
      }
    }
  }
  return found;
}

/** The message that `/name ARGUMENTS` sends. `$1` is the first word, and `$ARGUMENTS` all of them. */
export function savedPromptText({ path }: Skill, args: string): string {
  const { body } = splitFrontMatter(path);
  const words = parseArgsStringToArgv(args);
  const placeholder = /\$(ARGUMENTS|[1-9](?!\d|\.\d))/g;
  if (body.search(placeholder) < 0) return `${body}\n\n${args}`.trim();
  return body.replace(placeholder, (_, which) => (which === "ARGUMENTS" ? args : (words[which - 1] ?? "")));
}
