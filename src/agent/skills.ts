import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, join } from "node:path";
import { readSmallFile } from "../config/small-file.ts";
import { sentence } from "../messages/index.ts";
import { Failure, messageOf, unlessMissing } from "../platform/errors.ts";
import { realPath } from "../platform/paths.ts";
import { oneLine } from "../platform/text.ts";

export interface Skill {
  /** Has no spaces, so that it can be typed as `/name`. */
  name: string;
  description: string;
  /** Its SKILL.md. Files that it refers to are beside it. */
  path: string;
}

const FRONT_MATTER = /^\s*---[ \t]*\r?\n(.*?)^---[ \t]*$/ms;
const MAX_DESCRIPTION = 1024;

/** Where skills are kept, by us and by other agents. An earlier folder wins a name. */
export function skillFolders(project: string, home: string, userHome = homedir()): string[] {
  const shared = (root: string) => [join(root, ".agents", "skills"), join(root, ".claude", "skills")];
  return [join(project, ".deskhand", "skills"), ...shared(project), join(home, "skills"), ...shared(userHome)];
}

export interface FoundSkills {
  skills: Skill[];
  /** A line for each SKILL.md that could not be used. */
  problems: string[];
}

export async function findSkills(folders: string[]): Promise<FoundSkills> {
  const skills = new Map<string, Skill>();
  const problems: string[] = [];
  const attempt = <T>(path: string, read: () => T): T | undefined => {
    try {
      return unlessMissing(read);
    } catch (error) {
      problems.push(sentence("agent.skill_skipped", { path, cause: oneLine(messageOf(error), 200) }));
      return undefined;
    }
  };
  const entries = (folder: string) =>
    (attempt(folder, () => readdirSync(folder)) ?? []).sort().map((name) => join(folder, name));
  for (const path of [...new Set(folders)].flatMap(entries).flatMap(entries)) {
    if (basename(path).toLowerCase() !== "skill.md") continue;
    const { parse } = await import("yaml");
    const skill = attempt(path, () => readSkill(path, parse));
    if (skill && !skills.has(skill.name)) skills.set(skill.name, skill);
  }
  return { skills: [...skills.values()], problems };
}

/** The message that `/name ARGUMENTS` sends. */
export function skillPrompt(skill: Skill, args: string): string {
  const { body } = splitFrontMatter(skill.path);
  const pieces = body.split("$ARGUMENTS");
  const instructions = pieces.length > 1 ? pieces.join(args) : `${body}\n\n${args}`;
  return `Follow the skill "${skill.name}". Its files are in ${dirname(skill.path)}.\n\n${instructions.trim()}`;
}

export function splitFrontMatter(path: string): { header: string; body: string } {
  const text = readSmallFile(path).replace(/\r\n?/g, "\n").trimStart();
  const match = text.startsWith("---") ? FRONT_MATTER.exec(text) : null;
  return { header: match?.[1] ?? "", body: text.slice(match?.[0].length ?? 0).trim() };
}

export function readSkill(path: string, parse: typeof import("yaml").parse): Skill {
  // A cloned repository must not get a key file sent to the model by linking to it.
  if (extname(realPath(path)).toLowerCase() !== ".md") throw new Failure("agent.skill_not_markdown");
  const { header, body } = splitFrontMatter(path);
  // People write `argument-hint: [a] [b]` and `description: Use when: …`, which are not YAML, and other agents accept
  // them. So only the two entries that are used are parsed, and a value that YAML would misread is quoted first.
  const used = header.split(/^(?=[^\s#])/m).filter((entry) => /^["']?(name|description)["']?\s*:/i.test(entry));
  const quoted = used.map((entry) =>
    entry.replace(/^(\w+:[ \t]+)([^\s"'|>].*: .*|[[{*&@`%!].*)$/s, (_, key, rest) => `${key}${JSON.stringify(rest)}\n`),
  );
  const fields = Object.entries(parse(quoted.join(""), { schema: "failsafe", logLevel: "error" }) ?? {});
  const field = (name: string) => {
    const value = fields.find(([key]) => key.toLowerCase() === name)?.[1];
    return typeof value === "string" ? value.trim() : "";
  };
  const description = field("description") || body.split("\n", 1)[0]?.replace(/^#+/, "");
  if (!description) throw new Failure("agent.skill_empty");
  return {
    name: (field("name") || basename(dirname(path))).toLowerCase().replace(/[\s\p{Cc}]+/gu, "-"),
    description: oneLine(description, MAX_DESCRIPTION),
    path,
  };
}
