import { expect, test } from "vitest";
import { BUILT_IN_SERVERS } from "../../src/config/servers.ts";
import { call, scriptedModel } from "../support/model.ts";
import { builtExecutable } from "../support/package.ts";
import { sandbox } from "../support/sandbox.ts";

// From the executable, so that it also proves that every server and native part is inside.
async function doctor(box, args = [], env = {}) {
  const command = { command: await builtExecutable("linux"), args: [] };
  return box.run(["doctor", ...args], { command, env });
}

const byName = (stdout) => Object.fromEntries(JSON.parse(stdout).map((finding) => [finding.name, finding]));

test("passes on a working machine, and only warns of what is optional", async () => {
  const box = sandbox({ "agent.config.yaml": "mcpServers: {stranger: no-such-program}" });
  const model = await scriptedModel(({ last }) =>
    last.includes("north") ? call("door_code", { door: "north" }) : last,
  );
  const { code, stdout } = await doctor(box, ["--json", ...model.flags], { PATH: box.project });
  const findings = byName(stdout);
  expect(code, stdout).toBe(0);
  const needed = ["home folder", "model", "shell", "ripgrep", "vision", ...BUILT_IN_SERVERS.map((n) => `server ${n}`)];
  for (const name of needed) expect(findings[name], name).toMatchObject({ status: "ok" });
  expect(findings.git).toMatchObject({ status: "warn", fix: expect.stringContaining("Install git") });
  expect(findings.config).toMatchObject({ status: "warn", fix: expect.stringContaining("deskhand trust") });
  expect(findings["server stranger"]).toBeUndefined();
  expect(findings["tool calls"].detail).toContain("native (in use): works");
});

test("reports each fault with a way to mend it", async () => {
  const box = sandbox();
  const model = await scriptedModel([{ status: 401, body: { error: { message: "bad \u001b[2J key" } } }]);
  box.configure({ model: model.config, shell: { program: "no-such-shell" }, mcpServers: { db: "no-such-program" } });
  const { code, stdout } = await doctor(box);
  expect(code).toBe(1);
  expect(stdout).toMatch(/FAIL +model .*401.*\n +Check the key\.\n +Fix: /);
  expect(stdout).toMatch(/FAIL +shell .*no-such-shell.*\n +Fix: .*shell\.program/);
  expect(stdout).toMatch(/FAIL +server db .*no-such-program.*\n +Fix: .*deskhand mcp remove db/);
  expect(stdout).toMatch(/ok +git +git version/);
  expect(stdout).toContain("Failed: model, shell, server db.");
  expect(stdout).not.toContain("\u001b");
});

test("goes on after a home folder that cannot be made and a broken config", async () => {
  const box = sandbox({ file: "", "bad.yaml": "model:\n  nmae: x\n" });
  const env = { DESKHAND_HOME: box.path("file/home"), TMPDIR: box.home };
  const { code, stdout } = await doctor(box, ["--json", "--config", "bad.yaml"], env);
  const findings = byName(stdout);
  expect(code).toBe(1);
  expect(findings["home folder"]).toMatchObject({ status: "fail", fix: expect.stringContaining("DESKHAND_HOME") });
  expect(findings.config).toMatchObject({ status: "fail", detail: expect.stringMatching(/bad\.yaml:2.*nmae/s) });
  expect(findings.ripgrep.status).toBe("ok");
});
