import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import type { Shell } from "../platform/shell.ts";
import { isRecursiveDelete, programOf } from "./command-words.ts";
import type { CommandSubject } from "./decide.ts";

export interface CommandAnalysis extends CommandSubject {
  /** A recursive delete inside another Windows shell, where lost quotes can turn a path into the drive's root. */
  nestedDelete: boolean;
}

/** An analysis under way. A wrapper's arguments are read in several ways, which multiply when wrappers nest. */
interface Findings extends CommandAnalysis {
  nested: { words: number };
}

const MAX_NESTING = 8;
const MAX_NESTED_WORDS = 100_000;
const MAX_SYNTAX_DEPTH = 200;
const SHELLS = /^(ba|da|z|k|fi)?sh$|^su$/;
const WINDOWS_SHELLS = /^(cmd|powershell|pwsh)$/;
/** Programs and keywords that run the command in their arguments. */
const WRAPPERS =
  /^(sudo|doas|env|xargs|nohup|nice|ionice|time|timeout|command|builtin|exec|setsid|stdbuf|watch|flock|busybox|wsl|start|call|if|then|else|elif|while|until|do|!)$/;

/** Finds every command that a command line would run, erring towards more. */
export function analyseCommand(text: string, dialect: Shell["dialect"]): CommandAnalysis {
  const found: Findings = {
    nested: { words: 0 },
    kind: "command",
    text: text.trim(),
    parts: [],
    programs: [],
    opaque: false,
    dangerous: false,
    nestedDelete: false,
  };
  if (dialect === "posix") readPosix(text, found, 0);
  else readWindows(text, found, 0);
  found.opaque ||= found.parts.length === 0;
  const { nested: _, ...analysis } = found;
  return analysis;
}

function readPosix(source: string, found: Findings, depth: number): void {
  let unparsed = false;
  const visit = (node: SyntaxNode, level: number): void => {
    if (level > MAX_SYNTAX_DEPTH) {
      unparsed = true;
      return;
    }
    unparsed ||= Boolean((node as { errors?: unknown[] }).errors?.length);
    found.opaque ||= hidesEffects(node);
    if (node.type === "Command" && node.name) readCommand(node, found, depth);
    forEachChild(node, (child) => visit(child, level + 1));
  };
  visit(parse(source), 0);
  if (!unparsed) return;
  // The shell may still run what the parser gave up on, and a deny must see that.
  found.opaque = true;
  readPieces(source, found, depth);
}

/** A variable, a function or a written file changes what an approved command does, and arithmetic can run quoted text. */
function hidesEffects(node: SyntaxNode): boolean {
  if (node.type === "Redirect") return !isHarmless(node);
  if (node.type === "ParameterExpansion") return Boolean(node.prefix ?? node.index ?? node.operation);
  return /^(Assignment|For|Select|Coproc|FileDescriptorVariable|Function|TestCommand|Arithmetic\w+)$/.test(node.type);
}

function isHarmless({ operator, target }: Extract<SyntaxNode, { type: "Redirect" }>): boolean {
  return target?.value === "/dev/null" || (operator.endsWith("&") && /^(\d+|-)$/.test(target?.value ?? ""));
}

function readCommand({ name, args }: Command, found: Findings, depth: number): void {
  const words = [name, ...args].filter((word) => word !== undefined);
  found.parts.push(words.map((word) => word.text).join(" "));
  readWords(
    words.map((word) => (word.type === "Word" ? word.value : word.text)),
    found,
    depth,
  );
}

/** No parser for PowerShell or cmd is at hand, so any character that could do more than separate makes it opaque. */
function readWindows(source: string, found: Findings, depth: number): void {
  const text = source.replace(/\s2>&1(?=\s|$)/g, "");
  found.opaque ||= /[`$(){}<>@%^!]/.test(text);
  readPieces(text, found, depth);
}

function readPieces(text: string, found: Findings, depth: number): void {
  let inShell = false;
  for (const piece of text
    .split(/[;|&\r\n(){}]/)
    .map((part) => part.trim())
    .filter(Boolean)) {
    found.parts.push(piece);
    // cmd needs no space before a switch, as in rd/s/q.
    const words = piece
      .replace(/\\?["'“”‘’`^]/g, "")
      .replace(/(^|\s)@?(cmd|rd|rmdir|del|erase)(?=\/[a-z]\b|\s)/gi, "$1$2 ")
      .split(/\s+/);
    const { dangerous } = found;
    found.dangerous = false;
    readWords(words, found, depth);
    // The split knows nothing of quotes, so what follows a second shell may be inside it.
    found.nestedDelete ||= inShell && found.dangerous;
    found.dangerous ||= dangerous;
    inShell ||= WINDOWS_SHELLS.test(programOf(words[0]));
  }
}

function readWords(words: string[], found: Findings, depth: number): void {
  const program = programOf(words[0]);
  const args = words.slice(1);
  found.programs.push([program, ...args]);
  found.dangerous ||= isRecursiveDelete(program, args);
  if (depth > 0) found.nested.words += words.length;
  if (depth > MAX_NESTING || (depth > 0 && found.nested.words > MAX_NESTED_WORDS)) {
    found.opaque = true;
    found.dangerous = true;
    return;
  }
  const after = (flag: RegExp): string[] =>
    args.some((arg) => flag.test(arg)) ? args.slice(args.findIndex((arg) => flag.test(arg)) + 1) : [];
  if (program === "eval") readPosix(args.join(" "), found, depth + 1);
  else if (SHELLS.test(program)) readPosix(after(/^-\w*c$/).join(" "), found, depth + 1);
  else if (WINDOWS_SHELLS.test(program)) {
    const inner = { ...found, dangerous: false };
    const flagged = after(/^(\/\/?[ck]|-c(om[mand]*)?)$/i);
    // PowerShell 5.1 takes a command with no flag before it.
    const command = flagged.length > 0 ? flagged : args.slice(args.findIndex((arg) => !arg.startsWith("-")));
    readWindows(command.join(" "), inner, depth + 1);
    found.opaque = true;
    found.nestedDelete ||= inner.dangerous || inner.nestedDelete;
  } else if (program === "git" && args.includes("foreach")) {
    readPosix(
      args
        .slice(args.indexOf("foreach") + 1)
        .filter((arg) => !/^--(recursive|quiet)$/.test(arg))
        .join(" "),
      found,
      depth + 1,
    );
  } else if (WRAPPERS.test(program) || program === "find") {
    // Which argument begins the inner command depends on the wrapper's options, so each could.
    const inner = program === "find" ? after(/^-(exec|ok)(dir)?$/) : args;
    found.opaque ||= inner.length > 0;
    for (const [start, word] of inner.slice(0, MAX_NESTING).entries()) {
      if (!WRAPPERS.test(programOf(word)) && word !== "find") readWords(inner.slice(start), found, depth + 1);
    }
  }
}
