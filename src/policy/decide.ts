import { Failure } from "../platform/errors.ts";
import { credentialsFile, outputFolder } from "../platform/home.ts";
import { isInside, shownPath, withSlashes } from "../platform/paths.ts";
import { deniesCommand } from "./command-words.ts";
import { proposedPatterns } from "./prefix.ts";
import {
  deniesFor,
  literalPattern,
  matchesText,
  type Permissions,
  pathMatcher,
  type Rule,
  rulesFor,
  type ToolIdentity,
} from "./rules.ts";

/** What a call touches. Rules' patterns are matched against it. */
export type Subject =
  /** Absolute, with links resolved. */
  | { kind: "path"; path: string }
  /** A site, a program's name or the like; letter case does not matter. */
  | { kind: "name"; name: string }
  | CommandSubject;

export interface CommandSubject {
  kind: "command";
  text: string;
  /** Each command that is chained or nested in the text. */
  parts: string[];
  /** The unquoted words of each program that may run, also behind a wrapper such as sudo. Only a deny looks at them. */
  programs: string[][];
  /** The parts do not tell all that it does, so no wildcard approves it. */
  opaque: boolean;
  /** Only a rule that spells it out approves it, not even `execute`. */
  dangerous: boolean;
  looking?: Looking;
  /** It cannot do harm, as in the sandbox, so it needs no rule. Denies and planning still hold. */
  harmless?: boolean;
}

/** The commands of a line that only look, and so need no rule. */
export interface Looking {
  all: boolean;
  parts: string[];
}

export interface Access extends ToolIdentity {
  subjects?: Subject[];
}

/** `plan` refuses all but reading and the board; `edits` allows `write`. */
export type Mode = "plan" | "ask" | "edits";

export interface Policy {
  permissions: Permissions;
  mode: Mode;
  project: string;
  home: string;
  /** A config file given with `--config`. */
  configFile?: string;
  /** Whether a resolved path is a hook or a config file of git's. `authorize` looks that up. */
  isRunByGit?(path: string): boolean;
}

export type Decision =
  | { verdict: "allow" }
  /** `rules` would allow this call from now on, and `proposed` would allow those like it too. */
  | { verdict: "ask"; rules: string[]; proposed?: string[] }
  | { verdict: "deny"; reason: Failure };

/** Files that make programs run or widen permissions, so writing them is more than editing. */
const PROTECTED = /(^|\/)(agent\.config\.yaml|\.mcp\.json|\.git|\.githooks|\.husky)[. ]*([/:]|$)/i;

export const READER: ToolIdentity = { server: "files", tool: "read", group: "read" };

export function decide(access: Access, policy: Policy): Decision {
  const reason = denial(access, policy);
  if (reason) return { verdict: "deny", reason };
  const defaults = policy.mode === "edits" ? ["read", "board", "write"] : ["read", "board"];
  const rules = rulesFor([...defaults, ...policy.permissions.allow], access);
  const tool = access.shownAs ?? `${access.server}__${access.tool}`;
  if (!access.subjects?.length) return rules.some(isBlanket) ? { verdict: "allow" } : { verdict: "ask", rules: [tool] };
  const open = access.subjects.filter((subject) => !isAllowed(subject, rules, access, policy));
  if (open.length === 0) return { verdict: "allow" };
  const missing = (patternsFor: PatternsFor): string[] => [
    ...new Set(open.flatMap((subject) => missingRules(subject, rules, access, policy, patternsFor))),
  ];
  const isCommand = open.some(({ kind }) => kind === "command");
  return {
    verdict: "ask",
    rules: missing((part) => [literalPattern(part)]),
    ...(isCommand && { proposed: missing(proposedPatterns) }),
  };
}

/** Whether a rule hides any file from the file tools, or from `tool`. */
export function hasHiddenFiles({ permissions }: Policy, tool?: ToolIdentity): boolean {
  const readers = ["read", "list", "search"].map((name): ToolIdentity => ({ ...READER, tool: name }));
  return [...readers, ...(tool ? [tool] : [])].some((reader) => deniesFor(permissions.deny, reader).length > 0);
}

/** A quick test of many resolved paths. What `files__read` is denied, no other tool may show; `tool` adds its own denies. */
export function readFilter(policy: Policy, tool?: ToolIdentity): (path: string) => boolean {
  const readers: ToolIdentity[] = [READER, ...(tool ? [tool] : [])];
  const rules = readers.flatMap((reader) => deniesFor(policy.permissions.deny, reader));
  const denied = rules.map(({ pattern }) => (pattern ? pathMatcher(pattern, policy.project, true) : () => true));
  const credentials = credentialsFile(policy.home);
  return (path) => path !== credentials && !denied.some((matches) => matches(path));
}

const isBlanket = (rule: Rule): boolean => rule.pattern === undefined;

function denial(access: Access, policy: Policy): Failure | undefined {
  const { subjects = [], group } = access;
  const rule = deniesFor(policy.permissions.deny, access).find(
    ({ pattern }) => pattern === undefined || subjects.some((subject) => isDenied(subject, pattern, policy)),
  );
  if (rule) return new Failure("policy.rule_denies", { rule: rule.text });
  const mayRead = readFilter(policy);
  const hidden = subjects
    .flatMap((subject) => (subject.kind === "path" ? subject.path : []))
    .find((path) => !mayRead(path));
  if (hidden) return new Failure("policy.may_not_be_read", { name: shownPath(policy.project, hidden) });
  const onlyLooks =
    subjects.length > 0 && subjects.every((subject) => subject.kind === "command" && subject.looking?.all);
  if (policy.mode === "plan" && group !== "read" && group !== "board" && !onlyLooks)
    return new Failure("policy.planning");
  return undefined;
}

function isDenied(subject: Subject, pattern: string, policy: Policy): boolean {
  if (subject.kind === "path") return pathMatcher(pattern, policy.project, true)(subject.path);
  const fits = (text: string): boolean => matchesText(pattern.toLowerCase(), text.toLowerCase());
  if (subject.kind === "name") return fits(subject.name);
  return [subject.text, ...subject.parts].some(fits) || subject.programs.some((words) => deniesCommand(pattern, words));
}

function isAllowed(subject: Subject, rules: Rule[], access: Access, policy: Policy): boolean {
  const blanket = rules.some(isBlanket);
  const patterns = rules.flatMap(({ pattern }) => pattern ?? []);
  switch (subject.kind) {
    case "name":
      return blanket || patterns.some((pattern) => matchesText(pattern.toLowerCase(), subject.name.toLowerCase()));
    case "command":
      if (subject.looking?.all || subject.harmless || patterns.includes(literalPattern(subject.text))) return true;
      if (subject.dangerous) return false;
      if (blanket) return true;
      return !subject.opaque && openParts(subject, rules).length === 0;
    case "path":
      if (blanket && isOrdinary(subject.path, access, policy)) return true;
      return patterns
        .filter((pattern) => !isProtected(subject.path, access, policy) || isExactly(pattern, subject.path, policy))
        .some((pattern) => pathMatcher(pattern, policy.project, false)(subject.path));
  }
}

function isExactly(pattern: string, path: string, { project }: Policy): boolean {
  return [shownPath(project, path), withSlashes(path)].includes(withSlashes(pattern));
}

function isProtected(path: string, { group }: Access, { project, home, configFile, isRunByGit }: Policy): boolean {
  if (group === "read") return false;
  // A project may lie in the home folder, as the worktrees of unattended runs do.
  const isState = isInside(home, path) && !(isInside(home, project) && home !== project && isInside(project, path));
  return isState || path === configFile || PROTECTED.test(shownPath(project, path)) || isRunByGit?.(path) === true;
}

/** The paths that a rule without a pattern covers. */
function isOrdinary(path: string, access: Access, policy: Policy): boolean {
  if (access.group === "read" && isInside(outputFolder(policy.home), path)) return true;
  return isInside(policy.project, path) && !isProtected(path, access, policy);
}

function openParts({ parts, looking }: CommandSubject, rules: Rule[]): string[] {
  return parts
    .filter((part) => !looking?.parts.includes(part))
    .filter((part) => !rules.some(({ pattern }) => pattern !== undefined && matchesText(pattern, part)));
}

type PatternsFor = (command: string) => string[];

function missingRules(
  subject: Subject,
  rules: Rule[],
  access: Access,
  policy: Policy,
  patternsFor: PatternsFor,
): string[] {
  const tool = `${access.server}__${access.tool}`;
  if (subject.kind === "name") return [`${access.server}(${literalPattern(subject.name)})`];
  if (subject.kind === "command") {
    const needsWhole = subject.opaque || subject.dangerous;
    const patterns = needsWhole ? [literalPattern(subject.text)] : openParts(subject, rules).flatMap(patternsFor);
    return patterns.map((pattern) => `${tool}(${pattern})`);
  }
  if (isOrdinary(subject.path, access, policy)) return [access.server === "files" ? access.group : tool];
  return [`${access.group}(${shownPath(policy.project, subject.path)})`];
}
