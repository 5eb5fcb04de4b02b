import { expect, test } from "vitest";
import { importFaults } from "../../build/check-imports.ts";
import { sandbox } from "../support/sandbox.ts";

const LAYERS = ["src/main.ts", "src/top", "mcp-servers", "src/low", "src/lowest"];
const faultsOf = (files) => importFaults(sandbox(files).project, LAYERS);

test("an import may point down, stay in its layer, or name a package or data", () => {
  const files = {
    "src/main.ts": 'await import("./top/a.ts");',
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
