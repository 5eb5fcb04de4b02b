// Aider's polyglot benchmark (github.com/Aider-AI/polyglot-benchmark): Exercism exercises in six languages.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { withSlashes } from "../../../src/platform/paths.ts";
import { PYTHON, type Task } from "../task.ts";

/** Each needs its language's tools on PATH. JavaScript and Java download their test runners. */
const CHECKS: Record<string, string> = {
  python: `${PYTHON} -m pytest -qx --tb=short`,
  go: "go test ./...",
  rust: "cargo test -- --include-ignored",
  javascript: "npm install --silent --no-audit && npm test",
  java: "sh gradlew test",
  cpp: "cmake -S EXERCISE -B build -DEXERCISM_RUN_ALL_TESTS=1 && cmake --build build",
};

export function polyglot(folder: string): Task[] {
  return Object.keys(CHECKS).flatMap((language) => {
    const practice = join(folder, language, "exercises", "practice");
    return existsSync(practice)
      ? readdirSync(practice).map((name) => exercise(language, name, join(practice, name)))
      : [];
  });
}

function exercise(language: string, name: string, folder: string): Task {
  const read = (path: string): string =>
    existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : "";
  const { solution, test }: Record<string, string[]> = JSON.parse(read(".meta/config.json")).files;
  // The C++ build takes the exercise's name from its folder.
  const placed = (path: string): string => (language === "cpp" ? `${name}/${path}` : path);
  const [files, tests]: Record<string, string | Buffer>[] = [{}, {}];
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = withSlashes(relative(folder, join(entry.parentPath, entry.name)));
    // These folders hold the instructions and model solutions.
    if (!entry.isFile() || /^\.(meta|docs|approaches|articles)\//.test(path)) continue;
    const content = test.includes(path) ? withAllTestsOn(read(path)) : readFileSync(join(folder, path));
    (solution.includes(path) ? files : tests)[placed(path)] = content;
  }
  const instructions = ["introduction", "instructions", "instructions.append"].map((page) => read(`.docs/${page}.md`));
  return {
    name: `${language}-${name}`,
    prompt: `${instructions.join("\n").trim()}\n\nImplement this in ${solution.map(placed).join(" and ")}. Keep the names that are there.`,
    files,
    tests,
    check: CHECKS[language].replace("EXERCISE", name),
    judges: [],
  };
}

/** Exercism ships all tests but the first switched off. */
const withAllTestsOn = (source: string): string => source.replace(/\bx(test|it)\(/g, "$1(").replace(/@Disabled.*/g, "");
