// The Python programs of QuixBugs (github.com/jkoppel/QuixBugs): one wrong line in each. It needs pytest.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PYTHON, type Task } from "../task.ts";

/** Some of the bugs never return. The interrupt makes pytest say where the program was. */
const TIME_LIMIT = process.platform === "win32" ? "" : "timeout -s INT 10 ";

export function quixbugs(folder: string): Task[] {
  const copies = (...paths: string[]) =>
    Object.fromEntries(
      paths.filter((path) => existsSync(join(folder, path))).map((path) => [path, readFileSync(join(folder, path))]),
    );
  const names = readdirSync(join(folder, "python_testcases")).flatMap(
    (file) => /^test_(.+)\.py$/.exec(file)?.[1] ?? [],
  );
  return names.map((name) => ({
    name,
    prompt: `python_programs/${name}.py has a bug. Fix it.`,
    files: copies(`python_programs/${name}.py`),
    tests: copies(
      "conftest.py",
      "python_programs/node.py",
      "python_testcases/node.py",
      "python_testcases/load_testdata.py",
      `python_testcases/test_${name}.py`,
      `json_testcases/${name}.json`,
    ),
    check: `${TIME_LIMIT}${PYTHON} -m pytest -qx --tb=short python_testcases/test_${name}.py`,
    judges: [],
  }));
}
