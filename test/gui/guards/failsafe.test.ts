import { existsSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Failsafe } from "../../../src/gui/guards/failsafe.ts";
import { isStopped } from "../../../src/gui/guards/stops.ts";
import { FORM_PACKAGES, openDisplay, type TestDisplay, until } from "../../support/display.ts";
import { builtInServer, scopeOf } from "../../support/mcp.ts";
import { call, scriptedModel } from "../../support/model.ts";
import { describeWith } from "../../support/needs.ts";
import { eventsOf, sandbox } from "../../support/sandbox.ts";

const CONFIG = { gui: { whitelist: ["form.py"], confirm: false } };
const CHOOSE = call("gui__windows", { focus: "Order form" });

describeWith(FORM_PACKAGES, "the failsafe", () => {
  let display: TestDisplay;
  let form;
  beforeAll(async () => {
    display = await openDisplay({ width: 1000, height: 700 });
  });
  afterAll(() => display?.close());
  beforeEach(async () => {
    await leave();
    form = await display.openForm();
    onTestFinished(form.kill);
  });
  const fling = () => display.xdotool("mousemove", 0, 0);
  const leave = () => display.xdotool("mousemove", 900, 600);

  async function stoppedRun(script, when) {
    const box = sandbox({}, display.env);
    const model = await scriptedModel([CHOOSE, ...script]);
    box.configure(CONFIG);
    const { done } = box.start(["run", "Go.", "--json", "--allow", "gui", "--allow", "execute", ...model.flags]);
    await until("the moment", () => when(model, box));
    await fling();
    const { code, stdout } = await done;
    expect([code, eventsOf(stdout).at(-1).status]).toEqual([130, "stopped"]);
    expect(model.requests).toHaveLength(2);
  }

  test("stops a run in the middle of a text, and leaves no key down", async () => {
    const typing = call("gui__type", { into: { near: "Customer" }, text: "AB".repeat(5000) });
    await stoppedRun([typing], () => form.lines.length > 3);
    await display.xdotool("type", "z");
    const typed = await until("the user's key", () => form.lines.find((line) => /z$/i.test(line)));
    expect(typed).toMatch(/^Customer: [AB]{3,9000}z$/);
  });

  test("stops a run that waits for the model", () =>
    stoppedRun([() => new Promise(() => {})], (model) => model.requests.length === 2));

  test("stops a run that reads pixels", () =>
    stoppedRun([call("gui__wait", { text: "Never there", timeout: 100 })], (model) => model.requests.length === 2));

  test("stops a run that is in another tool", () =>
    stoppedRun([call("shell__run", { command: "touch begun; sleep 300" })], (_, box) => existsSync(box.path("begun"))));

  test("has told of a stop, and stored it, by the time that a busy call fails for it", async () => {
    const { home } = sandbox();
    vi.stubEnv("DISPLAY", display.env.DISPLAY);
    onTestFinished(() => void vi.unstubAllEnvs());
    const onStop = vi.fn();
    const failsafe = new Failsafe({ home, onStop });
    onTestFinished(() => failsafe.close());
    await failsafe.arm("1");
    const flung = fling();
    expect(() => {
      for (const end = Date.now() + 30_000; Date.now() < end; ) failsafe.check();
    }).toThrow(expect.objectContaining({ code: "gui.stopped" }));
    expect([onStop.mock.calls.length, isStopped(home, "1")]).toEqual([1, true]);
    await flung;
  });

  test("outlives the server, until a person's next prompt", async () => {
    const box = sandbox({}, display.env);
    const choose = async (server, turn) =>
      (await server.call("windows", { focus: "Order form" }, scopeOf(box, CONFIG, { turn }))).text;
    await fling();
    expect(await choose(await builtInServer(box, "gui"), 1)).toMatch(/^stopped/);
    await leave();
    const restarted = await builtInServer(box, "gui");
    expect(await choose(restarted, 1)).toMatch(/^stopped/);
    expect(await choose(restarted, 2)).toMatch(/^verified/);
  });

  test("under another host, is lifted only by a key on the keyboard", async () => {
    const box = sandbox({}, display.env);
    box.configure(CONFIG);
    const server = await builtInServer(box, "gui");
    const choose = async () => (await server.call("windows", { focus: "Order form" })).text;
    await fling();
    expect(await choose()).toContain("deskhand gui resume");
    await leave();
    expect(await choose()).toMatch(/^stopped/);
    const { child, done } = box.start(["gui", "resume"]);
    await until(
      "the answer to be taken",
      async () => (await display.xdotool("key", "Return")) || child.exitCode !== null,
    );
    expect((await done).stdout).toContain("The stop is lifted");
    expect(await choose()).toMatch(/^verified/);
  });
});
