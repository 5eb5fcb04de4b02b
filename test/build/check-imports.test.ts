import { expect, test } from "vitest";
import { importFaults } from "../../build/check-imports.ts";
import { sandbox } from "../support/sandbox.ts";

const LAYERS = ["src/main.ts", "src/top", "mcp-servers", "src/low", "src/lowest"];
const READMES = Object.fromEntries(LAYERS.slice(1).map((layer) => [`${layer}/README.md`, "# A layer\n"]));
const faultsOf = (files) => importFaults(sandbox({ ...READMES, ...files }).project, LAYERS);

test("an import may point down, stay in its layer, or name a package or data", () => {
  const files = {
    "src/main.ts": 'await import("./top/a.ts");',
    "src/top/README.md": "- `a.ts`: listed",
    "mcp-servers/README.md": "- `b.ts`: listed",
    "mcp-servers/b.ts": "",
    "src/top/a.ts": 'import "../../mcp-servers/b.ts";\nimport "./deep/c.ts";\nimport "top";',
    "src/low/d.ts": 'import manifest from "../../package.json" with { type: "json" };',
    "test/e.ts": 'import "../src/main.ts";',
  };
  expect(faultsOf(files)).toEqual([]);
});

test.each([
  'import { a } from "../top/a.ts";',
  'import type { A } from "../top/a.ts";',
  'import "../top/a.ts";',
  'export * from "../top/a.ts";',
  'const { a } = await import(\n  "../top/a.ts"\n);',
  'type A = import("../top/a.ts").A;',
  'import { a } from "./../../src/lowest/../top/a.ts";',
])("an import that points up is named with its line: %s", (line) => {
  expect(faultsOf({ "src/low/b.tsx": `// First line.\n${line}` })).toEqual([
    "src/low/b.tsx:2: src/low may not import src/top/a.ts, because src/top is above it in build/layers.ts.",
  ]);
});

test("a folder is not taken for another whose name it begins with", () => {
  expect(faultsOf({ "src/lowest/a.ts": 'import "../low/b.ts";' })).toEqual([expect.stringContaining("may not")]);
});

test("a new folder must be given its place, and the product may not import a test", () => {
  expect(faultsOf({ "src/new/a.ts": "", "src/top/b.ts": 'import "../../test/c.ts";' })).toEqual([
    "src/new/a.ts: Add its folder to build/layers.ts.",
    "src/top/b.ts:1: test/c.ts is in no layer of build/layers.ts.",
  ]);
});

const LOW = {
  "src/low/README.md":
    "See `private.ts`.\n\n- `a.ts`, `plain/b.ts`: these two, and not `private.ts`\n1. `private.ts` too\n",
  "src/low/own/README.md": "- `c.ts`: listed\r\n",
  ...Object.fromEntries(["a.ts", "plain/b.ts", "own/c.ts"].map((name) => [`src/low/${name}`, ""])),
};

test.each([
  ["src/top/x.ts", "../low/a.ts"],
  ["src/top/x.ts", "../low/plain/b.ts"],
  ["src/top/x.ts", "../low/own/c.ts"],
  ["src/low/x.ts", "./plain/private.ts"],
  ["src/low/own/x.ts", "../private.ts"],
])("%s may import %s", (file, path) => {
  expect(faultsOf({ ...LOW, [file]: `import "${path}";` })).toEqual([]);
});

test.each([
  ["src/top/x.ts", "../low/private.ts", "src/low/private.ts is private: src/low/README.md"],
  ["src/top/x.ts", "../low/plain/private.ts", "src/low/plain/private.ts is private: src/low/README.md"],
  ["src/low/x.ts", "./own/private.ts", "src/low/own/private.ts is private: src/low/own/README.md"],
])("%s may not import %s", (file, path, fault) => {
  expect(faultsOf({ ...LOW, [file]: `import "${path}";` })).toEqual([`${file}:1: ${fault} does not list it.`]);
});

test("a layer needs a README.md, and what that lists must exist", () => {
  const box = sandbox({ "src/low/README.md": "- `gone.ts`: moved away" });
  expect(importFaults(box.project, ["src/top", "src/low"])).toEqual([
    "src/top: Add a README.md that lists the files that others may import.",
    "src/low/README.md: It lists src/low/gone.ts, which does not exist.",
  ]);
});
