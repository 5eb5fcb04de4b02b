// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { selfCommand } from "../../src/platform/self.ts";
import { readTemplate } from "../../src/vision/codec.ts";
import { FORM_PACKAGES, openDisplay, type TestDisplay, until } from "../support/display.ts";
import { builtInServer, scopeOf } from "../support/mcp.ts";
import { describeWith } from "../support/needs.ts";
import { sandbox } from "../support/sandbox.ts";

vi.setConfig({ testTimeout: 180_000 });

const FORM = readFileSync(join(import.meta.dirname, "../gui/fixtures/form.py"), "utf8");
const GUI = { whitelist: ["form.py"], timeout: 5 };
const ORDER = `version: 1
app: form.py
params:
  customer: 007
steps:
  - focus: Order form
  - type: {text: "\${customer}", into: {near: Customer}, replace: true}
  - read: {near: Customer, as: name}
  - click: Submit
    expect: finished without errors
  - set: {text: Gift wrap, checked: true}
`;

describe("before the desktop is touched", () => {
  test("a fault in the last step or a missing template is exit code 2, and reaches JSON and JUnit", async () => {
    const box = sandbox({ "a.yaml": `${ORDER}  - clik: A\n`, "b.yaml": `${ORDER}  - click: {template: 购物车}\n` });
    const [a, b] = await Promise.all([
      box.run(["flow", "run", "a.yaml", "--json", "--junit", "r/a.xml"]),
      box.run(["flow", "run", "b.yaml"]),
    ]);
    expect([a.code, b.code]).toEqual([2, 2]);
    expect(JSON.parse(a.stdout)).toMatchObject({ status: "failed", message: expect.stringContaining("a.yaml:12") });
    expect(box.read("r/a.xml")).toMatch(/errors="1".*<error message="[^"]*a\.yaml:12/s);
    expect(b.stderr).toContain('b.yaml:12: There is no template "购物车"');
  });

  test("with nobody to ask, it prints all the config and flags that it needs", async () => {
    const box = sandbox({ "flows/order.yaml": `${ORDER}  - type: {secret: PIN}\n  - wait: {file: /srv/out.txt}\n` });
    box.configure({ gui: { whitelist: ["other"] } });
    const { code, stderr } = await box.run(["flow", "run", "order"]);
    expect(code).toBe(1);
    expect(stderr).toContain('    gui:\n      whitelist: ["other","form.py"]\n      secrets: ["PIN"]\n');
    expect(stderr).toContain('--allow "gui(form.py)" --allow "read(/srv/out.txt)"');
  });

  test("flows are listed with their parameters, and the examples are valid", async () => {
    const box = sandbox({ "flows/order.yaml": ORDER });
    const [list, ...checks] = await Promise.all(
      [["list"], ["check", "cmake"], ["check", "templates/notepad.yaml"]].map((args) => box.run(["flow", ...args])),
    );
    expect(list.stdout).toMatch(/^order\(customer\?\)\ncmake\(source, build, generator\?\): .*\nnotepad\(/);
    expect(checks.map(({ code, stderr }) => [code, stderr])).toEqual([
      [0, ""],
      [0, ""],
    ]);
  });
});

describeWith([...FORM_PACKAGES, "tmux"], "with a real window", () => {
  let display: TestDisplay;
  beforeAll(async () => {
    display = await openDisplay({ scale: 1.25, width: 1280, height: 900 });
  }, 60_000);
  afterAll(() => display?.close());

  async function openForm({ submit = "Submit" } = {}) {
    const box = sandbox(
      { "flows/order.yaml": ORDER, "../form.py": FORM.replace('"Submit"', `"${submit}"`) },
      display.env,
    );
    box.configure({ gui: GUI });
    const form = await display.start("/usr/bin/python3", [box.path("../form.py")]);
    onTestFinished(form.kill);
    return { box, form, id: await display.window("^Order form$") };
  }

  test("in a terminal it asks once, types as written and prints what it read", async () => {
    const { box, form } = await openForm();
    const { command, args } = selfCommand(["flow", "run", "order"]);
    const tmux = (...more) => display.run("tmux", "-S", box.path("../tmux"), ...more);
    const env = Object.entries(box.env).map((pair) => pair.join("="));
    await tmux(
      "new-session",
      "-d",
      "-x120",
      "-y50",
      "-c",
      box.project,
      "env",
      ...env,
      "sh",
      "-c",
      '"$@"; echo "exit $?"; read _',
      "sh",
      command,
      ...args,
    );
    onTestFinished(() => tmux("kill-server"));
    const shows = (text) =>
      until(text, () => tmux("capture-pane", "-p").then((screen) => screen.includes(text) && screen), 90_000);
    expect(await shows("Go ahead?")).toContain("Replay flows/order.yaml: 5 steps in form.py");
    expect(form.lines).toEqual([]);
    await tmux("send-keys", "y", "Enter");
    expect(await shows("exit ")).toMatch(/name=007.*exit 0/s);
    expect(form.lines.slice(-3)).toEqual(["Customer: 007", "clicked Submit", "gift True"]);
  });

  test("with a button renamed, it fails at that step and clicks nothing else", async () => {
    const { box, form } = await openForm({ submit: "Submit all" });
    const { code, stderr } = await box.run(["flow", "run", "order", "--allow", "gui(form.py)", "--junit", "r.xml"]);
    expect(stderr).toMatch(
      /flows\/order\.yaml:9: click "Submit": Cannot find "Submit"\. Near misses: button "Submit all"/,
    );
    expect(code).toBe(1);
    expect(form.lines.filter((line) => !line.startsWith("Customer:"))).toEqual([]);
    expect(box.read("r.xml")).toMatch(/tests="5" failures="1"/);
  });

  test("the model gets the failed step and a snapshot, finishes the job, and saves a flow that works", async () => {
    const { box, form } = await openForm({ submit: "Send" });
    const server = await builtInServer(box, "gui");
    const call = (tool, args, allow = ["gui"]) =>
      server.call(tool, args, scopeOf(box, { gui: GUI, permissions: { allow } }));
    const { text, isError } = await call("flow", { run: "order", params: { customer: "张三" } });
    expect([isError, text]).toEqual([
      true,
      expect.stringMatching(/order\.yaml:9: click "Submit".*Not done:\n- line 11/s),
    ]);
    await call("click", { ref: /"Send" \[(e\d+)\]/.exec(text)[1], expect: { text: "finished without errors" } });
    expect((await call("flow", { save: "order" })).text).toContain('--allow "write"');
    expect(box.read("flows/order.yaml")).toBe(ORDER);
    expect((await call("flow", { save: "order" }, ["write"])).text).toContain("Saved 4 steps");
    form.child.stdin.write("reset\n");
    await expect.poll(() => form.lines).toContain("did reset");
    expect((await call("flow", { run: "order" })).text).toMatch(/^done.*"name":"007"/s);
    expect(form.lines.slice(-2)).toEqual(["Customer: 007", "clicked Send"]);
  });

  test("a dragged box becomes a template that a flow clicks; a flat one is refused, and twins get a warning", async () => {
    const { box, form } = await openForm();
    const boxOf = async (text) => {
      const { stdout } = await box.run(["gui", "find", "--window", "Order form", "--text", text, "--json"]);
      return JSON.parse(stdout)[0].matches[0].box;
    };
    async function capture(name, [x, y, width, height]) {
      const run = box.run(["gui", "capture", name, "--json"]);
      await until(
        "the frozen screen",
        () => display.xdotool("search", "--onlyvisible", "--class", "deskhand-overlay").catch(() => ""),
        60_000,
      );
      await display.xdotool(
        "mousemove",
        x + width,
        y + height,
        "mousedown",
        1,
        "mousemove",
        x + 5,
        y + 5,
        "mousemove",
        x,
        y,
        "mouseup",
        1,
        "mousemove",
        900,
        20,
      );
      return run;
    }
    await display.xdotool("mousemove", 900, 20);
    const submit = await boxOf("Submit");
    const remove = await boxOf("Remove");
    const saved = await capture("提交", submit);
    expect(JSON.parse(saved.stdout)).toMatchObject({ box: submit, scale: 1.25, matches: 1 });
    expect(await readTemplate(box.path("templates/提交.png"))).toMatchObject({
      scale: 1.25,
      pixels: { width: submit[2] },
    });
    expect((await capture("twin", remove)).stderr).toContain("also matches in 1 other place");
    expect(await capture("flat", [1200, 820, 40, 40])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("featureless"),
    });
    expect(existsSync(box.path("templates/flat.png"))).toBe(false);
    expect((await box.run(["gui", "capture", "提交"])).stderr).toContain("--force");

    box.write("click.yaml", "version: 1\napp: form.py\nsteps:\n  - focus: Order form\n  - click: {template: 提交}\n");
    expect((await box.run(["flow", "run", "click.yaml", "--allow", "gui"])).code).toBe(0);
    expect(form.lines).toEqual(["clicked Submit"]);
  });
});
