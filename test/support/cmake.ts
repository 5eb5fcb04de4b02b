import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call } from "./model.ts";

/** A project that needs no compiler, so that configuring it is quick. */
export function writeCmakeProject(folder) {
  const [source, build] = [join(folder, "src"), join(folder, "out")];
  for (const path of [source, build]) mkdirSync(path, { recursive: true });
  writeFileSync(join(source, "CMakeLists.txt"), "cmake_minimum_required(VERSION 3.10)\nproject(hello NONE)\n");
  return { source, build };
}

/** What CMake itself wrote down, whatever anyone says that they saw. */
export function isConfigured({ source, build }) {
  const cache = join(build, "CMakeCache.txt");
  const lines = existsSync(cache) ? readFileSync(cache, "utf8").split(/\r?\n/) : [];
  return [`CMAKE_HOME_DIRECTORY:INTERNAL=${source}`, "CMAKE_GENERATOR:INTERNAL=Unix Makefiles"].every((line) =>
    lines.includes(line),
  );
}

/**
 * A scripted model that configures a project in CMake's window. It sees only the results of its calls: it takes refs
 * from them, and gives up at the first that reports a failure.
 */
export function cmakeModel({ source, build }, { args = [], afterLaunch = () => {} } = {}) {
  function* job() {
    const browse = function* (seen, label, title, path) {
      yield call("gui__click", { ...targetIn(seen, label), expect: { window: title } });
      yield call("gui__type", { text: path });
      yield call("gui__key", { keys: "Enter", expect: { gone: { window: title } } });
    };
    const start = { program: "cmake-gui", args, expect: { text: "Where is the source code" } };
    const window = yield call("gui__launch", start);
    yield* browse(window, "Browse Source", "Enter Path to Source", source);
    yield* browse(window, "Browse Build", "Enter Path to Build", build);
    yield call("gui__click", { text: "Configure", role: "button", expect: { window: "CMakeSetup" } });
    yield call("gui__set", { near: "Specify the generator for this project", value: "Unix Makefiles" });
    const done = { text: "Configuring done", timeout: 60, fail_on: { window: "Error" } };
    const last = yield call("gui__click", { text: "Finish", expect: done });
    return last.startsWith("verified") ? "Configured." : `Not sure: ${last}`;
  }
  const steps = job();
  return async ({ n, last }) => {
    if (n > 1 && !/^(un)?verified/.test(last)) return `Gave up: ${last}`;
    if (n === 2) await afterLaunch();
    return steps.next(last).value;
  };
}

function targetIn(snapshot, label) {
  const ref = new RegExp(`"${label}[.…]*" \\[(e\\d+)\\]`).exec(snapshot)?.[1];
  return ref ? { ref } : { text: label };
}
