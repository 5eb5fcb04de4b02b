import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { parseAst } from "vitest/node";
import { SECTIONS } from "../../src/cli/commands.ts";
import { dispatch } from "../../src/cli/dispatch.ts";
import { overviewOf } from "../../src/cli/help.ts";
import { english } from "../../src/messages/en/index.ts";
import { learnOrigins, sentence } from "../../src/messages/index.ts";
import { originsOf } from "../../src/messages/origins.ts";
import { tell, useLanguage } from "../../src/messages/telling.ts";
import { chinese } from "../../src/messages/zh/index.ts";
import { columnsOf } from "../../src/platform/columns.ts";
import { Failure } from "../../src/platform/errors.ts";
import { everyCommand } from "../cli/every-command.ts";
import { englishIn } from "../support/english.ts";

const HAN = /\p{sc=Han}/u;
const useChinese = () => useLanguage("zh", ["screen", "stdout", "stderr"]);

afterEach(async () => {
  vi.restoreAllMocks();
  process.stdout.columns = undefined;
  await useLanguage("en", []);
});

/** Stands for any value in a message's data: a text, a number, a list or an object. */
const anyValue = new Proxy(["1"], {
  get(list, key) {
    if (key === Symbol.toPrimitive) return (hint) => (hint === "number" ? 1 : "1");
    if (key === "0") return anyValue;
    if (key in list) return list[key];
    if (typeof key === "symbol") return undefined;
    const method = "1"[key] ?? (1)[key];
    return typeof method === "function" ? method.bind(key in String.prototype ? "1" : 1) : anyValue;
  },
});
const anyData = new Proxy({}, { get: () => anyValue });

/** Nothing where the message looks its data up, as a status is, and finds no such value. */
function madeBy(message) {
  try {
    return String(message(anyData));
  } catch {
    return "";
  }
}

test("the detector tells English from commands and names", () => {
  expect(englishIn("无法保存 a.txt: it is read-only")).toHaveLength(1);
  expect(englishIn('请运行 deskhand job add "x" --at "in 2h"，或安装 Claude Desktop')).toEqual([]);
});

test("every code whose English is prose has Chinese, with no English left in it", () => {
  const prose = Object.keys(english).filter((code) => /[a-z]{2,} [a-z]{2,}/i.test(madeBy(english[code])));
  expect(prose.length).toBeGreaterThan(1000);
  const made = prose.map((code) => [code, madeBy(chinese.sentences[code])]);
  expect(made.filter(([code]) => chinese.sentences[code] === english[code])).toEqual([]);
  expect(made.filter(([, text]) => englishIn(text).length > 0)).toEqual([]);
  expect(made.filter(([, text]) => text !== "" && !text.includes("undefined") && !HAN.test(text))).toEqual([]);
});

test("no branch of a Chinese message holds English", () => {
  const texts = [];
  const collect = (node, key) => {
    if (!node || typeof node !== "object" || key === "key") return;
    // Nor is a pattern that reads the notation of flows shown, but only what it is told as.
    if (node.callee?.name === "rule") return collect(node.arguments[1]);
    if (node.tag?.property?.name === "raw") return;
    if (node.type === "TemplateElement") texts.push(node.value.raw);
    // A value that is compared with, such as a status, is not shown.
    if (node.type === "Literal" && typeof node.value === "string" && !["test", "right"].includes(key))
      texts.push(node.value);
    for (const [name, child] of Object.entries(node)) collect(child, name);
  };
  const folder = join(import.meta.dirname, "../../src/messages/zh");
  for (const file of globSync("**/*.ts", { cwd: folder }))
    collect(parseAst(readFileSync(join(folder, file), "utf8"), { lang: "ts" }));
  expect(texts.length).toBeGreaterThan(2000);
  expect(texts.flatMap(englishIn)).toEqual([]);
});

test.each([60, 120])("every command's help is Chinese, and fits %i columns", async (columns) => {
  await useChinese();
  process.stdout.columns = columns;
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  for (const { top, args } of everyCommand) await dispatch(top, [...args, "--help"]);
  const pages = [overviewOf(SECTIONS), ...log.mock.calls.flat()];
  expect(pages).toHaveLength(everyCommand.length + 1);
  expect(pages.filter((page) => !HAN.test(page))).toEqual([]);
  expect(pages.flatMap(englishIn)).toEqual([]);
  const lines = pages.flatMap((page) => page.split("\n"));
  expect(lines.filter((line) => columnsOf(line) > columns || /^\s*[，。；：、）]/.test(line))).toEqual([]);
});

test("a failure is told with the failures inside it, and other text is left as it is", async () => {
  await useChinese();
  const cause = new Failure("mcp.exited", { exitCode: 3 });
  const { message } = new Failure("mcp.sign_in_failed", { name: "it closed its output", cause });
  sentence("mcp.output_closed");
  expect(message).toBe("Could not sign in to it closed its output: it exited with code 3.");
  expect(tell(message)).toBe("无法登录 it closed its output：进程已退出，退出码为 3。");
  expect(tell(`npm said this.\n${message}`)).toBe(`npm said this.\n${tell(message)}`);
});

test("origins from another release are passed over, and the rest are learnt", async () => {
  await useChinese();
  const [origin] = originsOf(sentence("config.missing", { path: "a.yaml" }));
  learnOrigins([{ code: "gone.code", data: {} }, null, { ...origin, data: { path: "b.yaml" } }]);
  expect(tell("The config file b.yaml does not exist.")).toBe("配置文件 b.yaml 不存在。");
});
