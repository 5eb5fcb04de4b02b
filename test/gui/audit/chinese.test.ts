// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { runRows } from "../../../src/flows/run.ts";
import { trace } from "../../../src/messages/en/trace.ts";
import { flowOnFakeDesktop, widget } from "../../flows/on-fake-desktop.ts";
import { openBrowser, openPage } from "../../support/browser.ts";
import { describeWith } from "../../support/needs.ts";
import { auditedRun, SESSION } from "./recorded.ts";

afterEach(() => vi.unstubAllEnvs());

const CHINESE = { env: { DESKHAND_LANG: "zh" } };
const SECRET = "hunter2-7f3a";
const FLOW = `version: 1
app: app
steps:
  - focus: Desk
each_row:
  - type: {text: "\${名称}", into: 备注, replace: true}
  - if: {text: 没有, timeout: 0}
    then:
      - key: Enter
  - click: \${按钮}
    expect: {text: 加急, checked: true, timeout: 0.1, fail_on: {window: 错误}}
  - read: {text: 备注, as: 值}
recover:
  - key: Escape
`;

test("the page has every word that it uses, and uses every word", () => {
  const read = (name) => readFileSync(join(import.meta.dirname, "../../../src/gui/audit/trace", name), "utf8");
  const source = read("page.js") + read("page.html");
  const keys = Object.keys(trace).filter((key) => !key.includes(" "));
  const used = [...source.matchAll(/say\("(\w+)"|"((?:one|many)[A-Z]\w+)"|[">]\s?\{(\w+)\}/g)];
  expect(new Set(used.map((match) => match.slice(1).join("")))).toEqual(new Set(keys));
});

test("a log from before origins is told by its codes", async () => {
  const { box, record } = auditedRun();
  const coded = {
    code: "gui.pressed",
    data: { keys: "F5" },
    notes: [{ code: "flows.heal_budget", data: { limit: 5 } }],
  };
  const message = "pressed F5 It is not healed, since a run heals at most 5 steps.";
  record({ name: "key", args: { keys: "F5" } }, { message, ...coded });
  await box.run(["gui", "log", SESSION, "--out", "t.html"], CHINESE);
  expect(box.read("t.html")).toContain("已按 F5。每次运行最多自动修复 5 个步骤，已达上限。");
});

describeWith(["chromium"], "the trace in Chinese", () => {
  test("has no English sentence and no secret, and --json is the same in both languages", async () => {
    vi.stubEnv("PIN", SECRET);
    const widgets = [
      widget("textbox", "备注", 0, { value: "" }),
      widget("checkbox", "加急", 1, { checked: false }),
      widget("button", "灰色", 2, { enabled: false }),
    ];
    const { box, load, options } = flowOnFakeDesktop(FLOW, widgets, { gui: { secrets: ["PIN"], retries: 1 } });
    const rows = [
      ["甲 乙", "加急"],
      ["丙", "灰色"],
      ["丁", SECRET],
      ["戊\n", "加急"],
      ["己", "加急"],
    ];
    const given = rows.map(([名称, 按钮], at) => ({ number: at + 2, values: { 名称, 按钮 } }));
    const { session } = await runRows(load({ forRows: true }), given, {
      ...(await options()),
      data: "数据",
      maxFailures: 3,
    });

    const [english, chinese] = await Promise.all([
      box.run(["gui", "log", "--json"]),
      box.run(["gui", "log", "--json", "--out", "t.html"], CHINESE),
    ]);
    expect(chinese).toEqual(english);
    expect(english.stdout).not.toContain("origins");
    for (const file of ["log.jsonl", "flow.jsonl"]) {
      const stored = box.read(`../home/audit/${session}/${file}`);
      expect(stored).toContain('"origins"');
      expect(stored).not.toContain(SECRET);
    }

    const browser = await openBrowser();
    onTestFinished(() => browser.close());
    const page = await openPage(browser, pathToFileURL(box.path("t.html")).href);
    const seen = await page.evaluate(() => {
      const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const texts = [];
      const look = () => {
        const labelled = [...document.querySelectorAll("[title], [aria-label]")];
        const shown = [...document.querySelectorAll("body :not(script)")].flatMap(({ childNodes }) => [...childNodes]);
        texts.push(...shown.map(({ nodeValue }) => nodeValue));
        texts.push(document.title, ...labelled.flatMap((one) => [one.title, one.ariaLabel]));
      };
      press("Home");
      for (let step = 0; step < 40; step++) {
        look();
        press("ArrowDown");
      }
      press("Home");
      document.querySelector(".picture").click();
      look();
      document.getElementById("play").click();
      look();
      return texts.filter(Boolean).join("\n");
    });
    expect(await page.getAttribute("html", "lang")).toBe("zh-CN");
    expect(page.faults).toEqual([]);
    for (const told of ["找不到“‹secret›”。", "未等到“灰色”变为可用。", "连续 3 行失败", "未录入任何内容。", "暂停"]) {
      expect(seen).toContain(told);
    }
    const names = new RegExp(`${session}|f\\.yaml|‹secret›|--max-failures|\\{type: lines\\}`, "g");
    const words = new Set(seen.replace(names, "").match(/[A-Za-z]{2,}/g));
    const allowed = [
      "Deskhand",
      "ID",
      "Desk",
      "app",
      "params",
      "Enter",
      "Escape",
      "Esc",
      "Tab",
      "Control",
      "End",
      "Delete",
    ];
    expect([...words].filter((word) => !allowed.includes(word))).toEqual([]);
  });
});
