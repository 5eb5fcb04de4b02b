import { expect, test } from "vitest";
import { toolHint } from "../../../src/agent/repair/names.ts";
import { repaired } from "./known.ts";

const meant = (name, args) => repaired("", [{ id: "1", name, arguments: args }]).calls[0];
const EDIT = { path: "a", old_string: "x", new_string: "" };

test.each([
  ["Bash", { command: "ls", description: "List", timeout: 120_000 }, "shell__run", { command: "ls", timeout: 120 }],
  [
    "shell",
    { command: ["bash", "-lc", "ls | wc"], timeout_ms: 500, workdir: "." },
    "shell__run",
    { command: "ls | wc", timeout: 0.5 },
  ],
  ["shell__run", { command: "make", timeout: 3600 }, "shell__run", { command: "make", timeout: 3600 }],
  ["run_command", { cmd: "ls", is_background: true }, "shell__run", { command: "ls", background: true }],
  ["read_file", { file_path: "a", start_line: 5, end_line: 9 }, "files__read", { path: "a", offset: 5, limit: 5 }],
  ["functions.files.read", { arguments: { path: "a" } }, "files__read", { path: "a" }],
  ["edit", { path: "a", edits: [{ oldText: "x", newText: "" }] }, "files__edit", EDIT],
  [
    "Edit",
    { filePath: "a", oldString: "x", newString: "", replaceAll: true },
    "files__edit",
    { ...EDIT, replace_all: true },
  ],
  ["str_replace_editor", { command: "str_replace", path: "a", old_str: "x", new_str: "" }, "files__edit", EDIT],
  ["str_replace_editor", { command: "create", path: "a", file_text: "" }, "files__write", { path: "a", content: "" }],
  ["Glob", { pattern: "*.py" }, "files__list", { glob: "*.py" }],
  ["grep", { pattern: "a", include: "*.py" }, "files__search", { pattern: "a", glob: "*.py" }],
  ["move_file", { source: "a", destination: "b" }, "files__move", { from: "a", to: "b" }],
  ["task_claim", {}, "kanban__task_claim", {}],
  [
    "query",
    { sql: "x", description: "y", file_path: "z" },
    "db__query",
    { sql: "x", description: "y", file_path: "z" },
  ],
])("%s %j is understood", (name, given, tool, args) => {
  expect(meant(name, given)).toEqual({ id: "1", name: tool, arguments: args });
});

test("an extra key is left out and named, unless it would change what the call does", () => {
  expect(meant("files__edit", { ...EDIT, colour: "red" })).toMatchObject({ arguments: EDIT, ignored: ["colour"] });
  for (const [name, args] of [
    ["shell__run", { command: "rm *", cwd: "build" }],
    ["files__write", { path: "a", content: "b", append: true }],
    ["files__delete", { path: "a", dry_run: true }],
    ["gui__click", { text: "OK", only_if: "saved" }],
  ])
    expect(meant(name, args)).toEqual({ id: "1", name, arguments: args });
});

test.each([
  ["files__raed", "Did you mean files__read?"],
  ["read", "Did you mean files__read?"],
  ["apply_patch", "files__edit"],
  ["WebFetch", '"browser"'],
  ["frobnicate", "The tools are: files__read, load_tools."],
])("the unknown tool %s gets a hint", (name, hint) => {
  expect(toolHint(name, ["files__read", "load_tools"])).toContain(hint);
});
