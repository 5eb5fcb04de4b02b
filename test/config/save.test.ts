import { execFile, execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { readDecisions } from "../../src/config/decisions.ts";
import { loadSetup } from "../../src/config/load.ts";
import { editConfig } from "../../src/config/save.ts";
import { errorOnFullDisk } from "../support/full-disk.ts";
import { sandbox } from "../support/sandbox.ts";

const FILE = "agent.config.yaml";
const source = (name) => new URL(`../../src/config/${name}.ts`, import.meta.url).href;

test("processes that change the config, the keys and the decisions at once lose nothing", async () => {
  const box = sandbox({ [FILE]: "# A comment.\npermissions:\n  deny: []\n" });
  const script = `
    import { storeKey } from "${source("credentials")}";
    import { updateDecisions } from "${source("decisions")}";
    import { editConfig } from "${source("save")}";
    const [home, project, ...names] = process.argv.slice(1);
    for (const name of names) {
      editConfig(home, project + "/${FILE}", (document) => document.addIn(["permissions", "deny"], "shell__run(" + name + ")"));
      storeKey(home, "http://" + name + ".invalid", name);
      updateDecisions(home, project, ({ allow }) => ({ allow: [...allow, name] }));
    }`;
  const writers = [..."abcd"].map((letter) => Array.from({ length: 15 }, (_, n) => letter + n));
  const args = ["--input-type=module", "-e", script, box.home, box.project];
  await Promise.all(
    writers.map((names) => promisify(execFile)(process.execPath, [...args, ...names], { env: box.env })),
  );

  const names = writers.flat().sort();
  expect(
    box
      .read(FILE)
      .match(/(?<=\()\w+/g)
      .sort(),
  ).toEqual(names);
  expect(Object.values(JSON.parse(box.read("../home/credentials.json")).keys).sort()).toEqual(names);
  expect(readDecisions(box.home, box.project).allow.sort()).toEqual(names);
  expect(box.read(FILE)).toContain("# A comment.");
  expect(readdirSync(box.project)).toEqual([FILE]);
});

test("on a full disk the config stays as it was, with no draft beside it", () => {
  const text = `# ${"x".repeat(2000)}\nversion: 1\n`;
  const box = sandbox({ [FILE]: text });
  const code = `it.editConfig(...${JSON.stringify([box.home, box.path(FILE)])}, (document) => document.set("limits", {}))`;
  expect(errorOnFullDisk("config/save.ts", code)).toBe("platform.cannot_save");
  expect(box.read(FILE)).toBe(text);
  expect(readdirSync(box.project)).toEqual([FILE]);
});

test.each([FILE, ".mcp.json"])("a named pipe called %s is refused, not waited for", async (name) => {
  const box = sandbox();
  execFileSync("mkfifo", [box.path(name)]);
  const refusal = expect.objectContaining({ code: "platform.not_a_file", exitCode: 2 });
  await expect(loadSetup({ home: box.home, project: box.project })).rejects.toEqual(refusal);
  expect(() => editConfig(box.home, box.path(name), () => {})).toThrow(refusal);
});

test("a number that a program is handed stays as it was written, also after an edit", async () => {
  const server = "{command: x, timeout: 1.50, args: [007, 1.10, 0x1F, 8080], env: {ID: 1234567890123456789}}";
  const box = sandbox({ [`../home/${FILE}`]: `mcpServers:\n  a: ${server}\nmodel: {llamaArgs: [1e3]}\n` });
  const load = async () => (await loadSetup({ home: box.home, project: box.project })).config;
  const expected = {
    mcpServers: { a: { timeout: 1.5, args: ["007", "1.10", "0x1F", "8080"], env: { ID: "1234567890123456789" } } },
    model: { llamaArgs: ["1e3"] },
  };
  expect(await load()).toMatchObject(expected);
  editConfig(box.home, box.path(`../home/${FILE}`), (document) => document.set("limits", { steps: 5 }));
  expect(await load()).toMatchObject({ ...expected, limits: { steps: 5 } });
});
