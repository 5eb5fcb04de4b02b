// What one program's words mean, whatever the order and the spelling of its options.
import { matchesText } from "./rules.ts";

/** Git's own options that take the next word as their value. */
const GIT_VALUED = /^(-c|--(git-dir|work-tree|namespace|super-prefix|config-env|attr-source))$/i;
const SHORT_FORMS: Record<string, string> = { "--force": "-f", "--recursive": "-r" };
const REMOVERS = /^(rm|rmdir|rd|del|erase|ri|remove-item)$/;
const RECURSIVE_FLAG = /^(-[rfivd]*r[rfivd]*|--recursive|-re[curse]*(:.*)?|(\/[a-z])*\/s(\/[a-z])*)$/i;
const PACKAGE_RUNNERS = /^(npx|bunx|pnpx|pnpm|yarn)$/;

/** A program's name without its folder or its Windows ending, in lower case. */
export function programOf(word = ""): string {
  return word.toLowerCase().replace(/^.*[\\/]|\.(exe|cmd|bat|com)$/g, "");
}

const isOption = (word: string): boolean => /^-./.test(word);

/**
 * Each index at which the subcommand or the first operand may stand. Only for git is it known which options take a
 * value, so elsewhere a word after an option may be either. Rustup's `+nightly` counts as an option.
 */
function operandStarts(program: string, args: string[]): number[] {
  const starts: number[] = [];
  for (const [index, word] of args.entries()) {
    if (/^[-+]./.test(word)) continue;
    const before = args[index - 1] ?? "";
    if (program === "git" && GIT_VALUED.test(before)) continue;
    starts.push(index);
    if (program === "git" || !isOption(before) || before.includes("=")) return starts;
  }
  return [...starts, args.length];
}

/** `-rf` is `-r` and `-f`, and so are `--recursive` and `--force`. */
function singleOptions(option: string): string[] {
  if (/^-[a-z]{2,}$/.test(option)) return [...option.slice(1)].map((letter) => `-${letter}`);
  return [SHORT_FORMS[option] ?? option];
}

function hasOption(given: string[], wanted: string): boolean {
  const fits = (option: string): boolean =>
    [option, option.replace(/=.*/s, "")].some((spelling) => matchesText(wanted, spelling)) ||
    // Git and getopt take a long option that is cut short.
    (/^--../.test(option) && wanted.startsWith(option));
  if (given.some(fits)) return true;
  // A longer word after one dash, as in find's -delete, is one option.
  if (/^-[a-z]{5,}$/.test(wanted)) return false;
  const singles = given.flatMap(singleOptions);
  return singleOptions(wanted).every((option) => singles.includes(option));
}

/** Whether a deny's pattern means this command: `git reset --hard *` means `git -C . reset -q HEAD --hard` too. */
export function deniesCommand(pattern: string, words: string[]): boolean {
  const [program = "", ...args] = words.map((word) => word.toLowerCase());
  if (matchesText(pattern.toLowerCase(), [program, ...args].join(" "))) return true;
  const [wantedProgram, ...wantedArgs] = pattern.toLowerCase().trim().split(/\s+/);
  const wantedOptions = wantedArgs.filter(isOption);
  if (!wantedOptions.every((option) => hasOption(args.filter(isOption), option))) return false;
  const wantedOperands = wantedArgs.filter((word) => !isOption(word));
  const wanted = [programOf(wantedProgram), ...wantedOperands].join(" ");
  return operandStarts(program, args).some((start) => {
    // A pattern with no wildcard names one command, so that `python` does not deny `python --version`.
    const ownOptions = args.slice(wantedOperands.length > 0 ? start : 0).filter(isOption);
    if (!pattern.includes("*") && !ownOptions.every((option) => hasOption(wantedOptions, option))) return false;
    const operands = args.slice(start).filter((word) => !isOption(word));
    const openEnd = wantedOptions.some((option) => option.endsWith("*")) ? " *" : "";
    return matchesText(wanted + openEnd, [program, ...operands].join(" "));
  });
}

/** Whether the command deletes whole trees of files, for good. */
export function isRecursiveDelete(program: string, args: string[]): boolean {
  const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
  if (program === "git") return gitDeletesTrees(args);
  if (program === "find") return has(/^-delete$/) || /(^| )-exec(dir)? (\S*\/)?rm( |$)/.test(args.join(" "));
  if (program === "rsync") return has(/^--del(ete.*)?$/) && !has(/^(--dry-run|-[a-zA-Z]*n[a-zA-Z]*)$/);
  if (program === "robocopy") return has(/^\/(mir|purge)$/i) && !has(/^\/l$/i);
  if (PACKAGE_RUNNERS.test(program)) return /^rimraf(@|$)/.test(args.find((arg) => !isOption(arg)) ?? "");
  return program === "rimraf" || (REMOVERS.test(program) && has(RECURSIVE_FLAG));
}

function gitDeletesTrees(args: string[]): boolean {
  const [subcommand, ...rest] = args.slice(operandStarts("git", args)[0]);
  const options = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  const has = (flag: RegExp): boolean => options.some((option) => flag.test(option));
  if (has(/^(--dry-run|--help|-h|-[dfqrxX]*n[dfnqrxX]*)$/)) return false;
  // Unless forced, these delete only what a commit holds. A config can let `clean` run unforced.
  const isForced = has(/^(--force|-[qr]*f[fqr]*)$/);
  if (subcommand === "rm") return isForced && has(/^-[fq]*r[fq]*$/) && !has(/^--cached$/);
  if (subcommand === "worktree") return isForced && has(/^remove$/);
  return subcommand === "clean" || (subcommand === "submodule" && isForced && has(/^deinit$/));
}
