// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loadFlow } from "../../src/flows/load.ts";
import { UsageError } from "../../src/platform/errors.ts";
import { sandbox } from "../support/sandbox.ts";
import { flowOf } from "./support.ts";

const SAMPLES = ["flow-v1.yaml", "flow-v1-control.yaml"].map((name) =>
  readFileSync(join(import.meta.dirname, "fixtures", name), "utf8").split(/(\s+|[{}[\],:])/),
);
const piece = fc.constantFrom(
  ...[
    "",
    "null",
    "[]",
    "{}",
    "[[]]",
    "-1",
    "1e99",
    "true",
    '""',
    '"${x}"',
    '"${"',
    "&a a",
    "*a",
    "!!binary a",
    "f.yaml",
  ],
  ...["if", "then", "else", "repeat", "steps", "call", "with", "retry", "__proto__", "constructor", "\n", ":", "\0"],
);

test("a damaged flow loads, or is refused with the name of its file", async () => {
  const box = sandbox();
  const outcomes = new Set();
  const holds = (sample, changes, forRows) => {
    const tokens = [...sample];
    const places = [...tokens.keys()].filter((at) => /\w/.test(tokens[at]));
    for (const [at, text] of changes) tokens[places[at % places.length]] = text;
    box.write("f.yaml", tokens.join(""));
    try {
      loadFlow(box.path("f.yaml"), { project: box.project, lenient: true, forRows });
      outcomes.add("loaded");
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      expect(error.message).toContain("f.yaml");
      outcomes.add(error.code);
    }
  };
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), piece), { minLength: 1, maxLength: 2 });
  await fc.assert(fc.property(fc.constantFrom(...SAMPLES), changes, fc.boolean(), holds), { seed: 1, numRuns: 200 });
  expect([...outcomes]).toEqual(expect.arrayContaining(["loaded", "config.bad_yaml", "config.invalid"]));
});

test.each([
  ["nests without end", `steps: ${"[".repeat(5000)}`],
  ["holds itself", "steps: &a\n  - if: a\n    then: *a\n"],
  ["calls itself", "steps:\n  - call: f.yaml\n"],
])("a flow that %s is refused", (_, text) => {
  expect(() => flowOf(`version: 1\napp: a\n${text}`)).toThrow(UsageError);
});

test("a key that stands twice in a large map is found, at its second line", () => {
  const params = Array.from({ length: 5000 }, (_, n) => `  p${n % 4999}: a\n`).join("");
  expect(() => flowOf(`version: 1\nparams:\n${params}`)).toThrow(/f\.yaml:5002\b.*unique/);
});
