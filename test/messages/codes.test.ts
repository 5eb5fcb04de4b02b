import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { english } from "../../src/messages/en/index.ts";
import { sentenceOf } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";

const ROOT = join(import.meta.dirname, "../..");
const CODES = Object.keys(english);
const AREAS = new Set(CODES.map((code) => code.split(".")[0]));
const source = globSync("{src,mcp-servers}/**/*.{ts,tsx}", { cwd: ROOT })
  .filter((file) => !file.startsWith("src/messages"))
  .map((file) => readFileSync(join(ROOT, file), "utf8"))
  .join("\n");

test("every code is used, and written out whole so that a search finds it", () => {
  expect(CODES.filter((code) => !source.includes(`"${code}"`))).toEqual([]);
});

test("every code that is used has a sentence", () => {
  const calls = source.matchAll(/\b(?:new [A-Z]\w*|super|sentence|remark)\(\s*(?:\d+, )?"((\w+)\.\w+)"/g);
  const used = [...calls].filter(([, , area]) => AREAS.has(area)).map(([, code]) => code);
  expect(used).toContain("platform.no_git");
  expect(used.filter((code) => !CODES.includes(code))).toEqual([]);
});

test("each code stands once, in the file of its area", () => {
  const stated = globSync("src/messages/en/**/*.ts", { cwd: ROOT }).flatMap((file) => {
    const area = basename(file.split("/")[3], ".ts").replace("-", "_");
    const keys = readFileSync(join(ROOT, file), "utf8").matchAll(/^ {2}"(\w+\.\w+)":/gm);
    return [...keys].map(([, code]) => (code.startsWith(`${area}.`) ? code : `${code} in ${file}`));
  });
  expect(stated.sort()).toEqual(CODES.toSorted());
});

test("a failure's sentence can be made again from its JSON, with the failures inside it", () => {
  const fault = new Failure("config.bad_value", { where: "a.yaml:2", key: "limits", problem: new Error("odd") });
  const failure = new Failure("mcp.failed", { cause: new Failure("config.invalid", { faults: [fault, fault] }) });
  const { code, data } = JSON.parse(JSON.stringify(failure));
  expect(data.cause.data.faults[0].code).toBe("config.bad_value");
  expect(sentenceOf({ code, data })).toBe("a.yaml:2: limits: odd\na.yaml:2: limits: odd");
  expect(sentenceOf({ code, data })).toBe(failure.message);
});
