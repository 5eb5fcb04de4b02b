import { relative } from "node:path";
import { codeOf } from "../platform/errors.ts";
import { absolutePath, isInside, realPath, withSlashes } from "../platform/paths.ts";
import { globMatcher, splitGlob } from "./glob.ts";

/** `board` is the agent's own bookkeeping. It is allowed unless a rule denies it. */
export type Group = "read" | "write" | "execute" | "gui" | "board";

export interface Permissions {
  allow: string[];
  deny: string[];
}

/** A group, a server or a tool, with an optional pattern. */
export interface Rule {
  text: string;
  name: string;
  pattern?: string;
}

export interface ToolIdentity {
  server: string;
  tool: string;
  group: Group;
  /** The name that the model and the user are shown, where that may differ from `server__tool`. */
  shownAs?: string;
}

const RULE_SYNTAX = /^([^\s()]+)(?:\((.+)\))?$/s;

export function parseRule(text: string): Rule {
  const [, name = "", pattern] = RULE_SYNTAX.exec(text.trim()) ?? [];
  return { text, name, pattern };
}

/** The model sees `task.create` as `task_create`, and a rule may spell it either way. */
export const normalName = (name: string): string => name.toLowerCase().replaceAll(".", "_");

/** The rules that name this tool, its server or its group. */
export function rulesFor(rules: readonly string[], { server, tool, group, shownAs }: ToolIdentity): Rule[] {
  const names = [group, server, `${server}__${tool}`, shownAs ?? group].map(normalName);
  return rules.map(parseRule).filter((rule) => names.includes(normalName(rule.name)));
}

/**
 * `rulesFor` for denies, each also as it was plainly meant: without spaces or quotes around its pattern, and with
 * Claude Code's `git push:*` and `domain:example.com` read as there.
 */
export function deniesFor(rules: readonly string[], tool: ToolIdentity): Rule[] {
  return rulesFor(rules, tool).flatMap((rule) => {
    const unquoted = rule.pattern?.trim().replace(/^(["'])(.+)\1$/s, "$2");
    const pattern = unquoted?.replace(/^domain:/, "").replace(/:\*$/, " *");
    return pattern && pattern !== rule.pattern ? [rule, { ...rule, pattern }] : rule;
  });
}

/** `*` is any text and `[*]` a star. A closing ` *` also matches nothing, so `npm test *` covers `npm test`. */
export function matchesText(pattern: string, text: string): boolean {
  if (pattern.endsWith(" *") && matchesText(pattern.slice(0, -2), text)) return true;
  const [first = "", ...rest] = pattern.split(/(?<!\[)\*|\*(?!\])/).map((piece) => piece.replaceAll("[*]", "*"));
  const last = rest.pop();
  if (last === undefined) return first === text;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** The pattern that matches this text and no other. */
export function literalPattern(text: string): string {
  return text.replaceAll("*", "[*]");
}

const globs = new Map<string, (path: string) => boolean>();

/** A test for what a glob matches, and for all below that. */
function treeMatcher(glob: string): (path: string) => boolean {
  const matcher = globs.get(glob) ?? globMatcher(glob ? [glob, `${glob}/**`] : ["**"]);
  globs.set(glob, matcher);
  return matcher;
}

/** The place that a rule names. One that this user cannot reach stands as written, and fails no call elsewhere. */
export function namedPath(project: string, path: string): string {
  const absolute = absolutePath(project, path);
  try {
    return realPath(absolute);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return absolute;
  }
}

/**
 * A test for resolved paths. A pattern covers what is below its matches too. A relative one starts at the project;
 * with `anywhere`, one that begins with `**` or has no slash matches in every folder, as in .gitignore.
 */
export function pathMatcher(pattern: string, project: string, anywhere: boolean): (path: string) => boolean {
  const glob = withSlashes(pattern).replace(/(?<=.)\/$/, "");
  if (anywhere && (glob.startsWith("**") || !/[/~]|^\.+$/.test(glob))) {
    const matches = treeMatcher(glob.startsWith("**") ? glob : `**/${glob}`);
    return (path) => matches(withSlashes(path).replace(/^\/+/, ""));
  }
  // The fixed part is a real folder, whose links are resolved and whose name may hold brackets.
  const { fixed, rest } = splitGlob(glob);
  const base = namedPath(project, fixed).normalize();
  const matches = treeMatcher(rest);
  return (given) => {
    const path = given.normalize();
    return isInside(base, path) && (!rest || matches(withSlashes(relative(base, path)) || "_"));
  };
}
