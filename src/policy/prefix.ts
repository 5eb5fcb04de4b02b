// The rule that "always" proposes for a command: wide enough for the next one like it, and no wider.
import { programOf } from "./command-words.ts";
import { literalPattern } from "./rules.ts";

/** Whatever follows these, it is the same job. */
const ONE_JOB =
  /^(pytest|tox|nox|ruff|black|isort|mypy|pyright|flake8|pylint|tsc|eslint|prettier|biome|jest|vitest|mocha|make|ninja|ctest|gofmt|rustfmt|msbuild|mkdir|touch)$/;
/** For these, the next word says what the job is. */
const WITH_SUBCOMMAND =
  /^(git|npm|pnpm|yarn|bun|deno|cargo|go|dotnet|mvnw?|gradlew?|pip3?|uv|poetry|pdm|composer|bundle|flutter|dart|swift|cmake|just)$/;
/** These run the program that the next word names. */
const RUNNER = /^(npx|bunx|uvx|(uv|poetry|pdm) run|(pnpm|bundle) exec)$/;
const INTERPRETER = /^(python[\d.]*|py|node|tsx|ruby|perl|php|(ba)?sh)$/;
/** These lose work, reach others or run anything, so each use is its own decision. */
const EACH_TIME =
  /^(git (push|reset|clean|checkout|restore|rebase|rm|config|branch|stash|tag|remote|submodule|bisect|worktree|filter-branch|update-ref|gc|reflog|clone|fetch|pull|apply|diff|show|log|grep|blame|cat-file|archive)|\S+ (publish|deploy|release|exec|x|dlx|eval|config|login|unpublish|upload))$/;
/** Whoever allows one of these is about to be asked for the others. */
const TOGETHER = [["git add", "git commit"]];

/** Patterns for one command of a line, as `analyseCommand` gives it. */
export function proposedPatterns(command: string): string[] {
  const words = command.split(/\s+/);
  const length = prefixLength(words);
  const prefix = words.slice(0, length).join(" ");
  if (length === 0 || !/^[\p{L}\p{N}_@:./\\ -]+$/u.test(prefix)) return [literalPattern(command)];
  return (TOGETHER.find((group) => group.includes(prefix)) ?? [prefix]).map((start) => `${start} *`);
}

/** How many words name the job, or 0 where no shorter rule would be wise. */
function prefixLength(words: string[]): number {
  const [first, second = "", third = ""] = words;
  const program = programOf(first);
  const pair = `${program} ${second}`;
  const behind = (count: number): number => {
    const inner = prefixLength(words.slice(count));
    return inner && count + inner;
  };
  if (ONE_JOB.test(program)) return 1;
  if (RUNNER.test(program)) return behind(1);
  if (RUNNER.test(pair)) return behind(2);
  if (INTERPRETER.test(program)) {
    if (second === "-m") return behind(2) || (/^(unittest|doctest|compileall|py_compile)$/.test(third) ? 3 : 0);
    return second === "--test" || /^[^-].*\.\w+$/.test(second) ? 2 : 0;
  }
  if (!WITH_SUBCOMMAND.test(program)) return /^\.[\\/]/.test(first ?? "") ? 1 : 0;
  if (/^git (checkout -b|switch -c)$/.test(`${pair} ${third}`)) return 3;
  if (!/^([a-z][\w:-]*|--build)$/.test(second) || EACH_TIME.test(pair)) return 0;
  return second === "run" && /^(npm|pnpm|yarn|bun)$/.test(program) ? (/^[a-z]/.test(third) ? 3 : 0) : 2;
}
