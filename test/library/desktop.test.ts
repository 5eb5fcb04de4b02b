import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { BUILT_IN_LISTINGS } from "../../src/agent/built-in.ts";
import { openDesktop, runFlow } from "../../src/index.ts";
import { FORM_PACKAGES, openDisplay, type TestDisplay } from "../support/display.ts";
import { scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { processesOf } from "../support/processes.ts";
import { sandbox } from "../support/sandbox.ts";
import { closing, within } from "./support.ts";

describeWith(FORM_PACKAGES, "the library on a real window", () => {
  let display: TestDisplay;
  let form;
  beforeAll(async () => {
    display = await openDisplay();
    form = await display.openForm();
  });
  afterAll(() => display?.close());
  const listed = { whitelist: ["form.py"], timeout: 5 };
  const desktopIn = (box, options) => closing(openDesktop({ ...within(box, display.env), ...options }));
  const codeOf = (work) =>
    work.then(
      () => "no error",
      ({ code }) => code,
    );

  test("it has each tool's method, acts, throws for a failed step, and logs it all", async () => {
    const box = sandbox();
    const desktop = await desktopIn(box, { ...listed, confirm: false, deny: ["gui__key"] });
    const missing = BUILT_IN_LISTINGS.gui.tools.filter(({ name }) => name !== "flow" && !desktop[name]);
    expect(missing).toEqual([]);
    expect(await desktop.windows({ focus: "Order form" })).toMatchObject([{ title: "Order form", listed: true }]);
    expect((await desktop.type({ text: "李 Li", into: { near: "Customer" } })).status).toBe("verified");
    await form.printed("Customer: 李 Li");
    expect((await desktop.read({ near: "Customer" })).value).toBe("李 Li");
    const { text, png } = await desktop.snapshot({ image: true });
    expect([text.includes("Gift wrap"), png.toString("latin1", 1, 4)]).toEqual([true, "PNG"]);

    await expect(desktop.wait({ text: "Never", timeout: 0 })).rejects.toMatchObject({
      code: expect.stringMatching(/^gui\./),
      result: { status: "failed" },
    });
    const signal = AbortSignal.timeout(100);
    await expect(desktop.wait({ text: "Never", timeout: 600 }, { signal })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect(await codeOf(desktop.click({ txt: "Submit" }))).toBe("library.bad_input");
    expect(await codeOf(desktop.key({ keys: "Enter" }))).toBe("policy.denied");
    await desktop.saveTrace(box.path("out/trace.html"));
    expect(box.read("out/trace.html")).toMatch(/李 Li.*Never/s);
    await desktop.close();
    expect([processesOf(box), form.child.exitCode, form.child.signalCode]).toEqual([[], null, null]);
  });

  test("the whitelist, the confirmation and the failsafe hold", async () => {
    const from = form.lines.length;
    const unlisted = await desktopIn(sandbox(), { confirm: false });
    expect(await codeOf(unlisted.focus({ window: "form.py" }))).toBe("gui.unlisted");
    await unlisted.close();

    const unasked = await desktopIn(sandbox(), listed);
    const click = (desktop) => desktop.focus({ window: "Order form" }).then(() => desktop.click({ text: "Save As" }));
    await expect(click(unasked)).rejects.toMatchObject({ needs: [expect.stringMatching(/^gui/)] });
    await unasked.close();

    const answers = ["decline", "accept"];
    const asked = await desktopIn(sandbox(), { ...listed, onQuestion: () => ({ action: answers.shift() }) });
    await expect(click(asked)).rejects.toMatchObject({ result: { status: "refused" } });
    await click(asked);
    await form.printed("clicked Save As", from);
    onTestFinished(() => display.xdotool("mousemove", 900, 900));
    const waiting = codeOf(asked.wait({ text: "Never", timeout: 600 }));
    await display.xdotool("mousemove", 0, 0);
    expect(await waiting).toBe("gui.stopped");
    await display.xdotool("mousemove", 900, 900);
    expect(await codeOf(click(asked))).toBe("gui.stopped");
    expect(form.lines.slice(from)).toEqual(["clicked Save As"]);
  });

  const FLOW = `version: 1
app: form.py
params: {name: ""}
steps:
  - focus: Order form
  - type: {text: "\${name}", into: {near: Customer}, replace: true}
  - read: {near: Customer, as: shown}
  - wait: {near: Customer, value: "7", timeout: 0}
`;

  test("runFlow gives what was read, or throws with the trace written", async () => {
    const box = sandbox({ "flows/fill.yaml": FLOW });
    const options = { ...within(box, display.env), ...listed, allow: ["gui"] };
    const steps = [];
    const result = await runFlow("fill", { ...options, params: { name: 7 }, onStep: ({ line }) => steps.push(line) });
    expect([result.status, result.values, steps]).toEqual(["done", { shown: "7" }, [5, 6, 7, 8]]);
    const failing = runFlow("fill", { ...options, params: { name: "eight" }, trace: box.path("trace.html") });
    await expect(failing).rejects.toMatchObject({
      code: expect.stringMatching(/^gui\./),
      result: { values: { shown: "eight" } },
    });
    expect([box.read("trace.html").includes("eight"), processesOf(box)]).toEqual([true, []]);
  });

  test("runFlow takes rows, throws unless each is done, and resumes", async () => {
    const box = sandbox({ "flows/fill.yaml": FLOW, "rows.csv": "name\n7\neight\n" });
    const options = { ...within(box, display.env), ...listed, allow: ["gui"], data: "rows.csv", out: "out.csv" };
    const rows = [];
    const onRow = ({ row, status, values }) => rows.push([row, status, values.shown]);
    const notDone = {
      code: "library.rows_not_done",
      result: { rows: { done: 1, failed: 1 }, out: box.path("out.csv") },
    };
    await expect(runFlow("fill", { ...options, onRow })).rejects.toMatchObject(notDone);
    await expect(runFlow("fill", { ...options, onRow, resume: true })).rejects.toMatchObject(notDone);
    expect(rows).toEqual([
      [2, "done", "7"],
      [3, "failed", "eight"],
    ]);
    expect(await codeOf(runFlow("fill", { ...options, data: undefined }))).toBe("library.needs_data");
  });

  test("runFlow heals a step whose target is gone, and gives the patch", async () => {
    const step = "{click: {text: Send, role: button}, expect: {text: Order 17}}";
    const box = sandbox({
      "flows/send.yaml": `version: 1\napp: form.py\nsteps:\n  - focus: Order form\n  - ${step}\n`,
    });
    const model = await scriptedModel(({ last }) => /^(\d+)\W.*Submit/m.exec(last)[1]);
    const options = { ...within(box, display.env), ...listed, timeout: 1, allow: ["gui"], baseUrl: model.url };
    expect(box.read((await runFlow("send", { ...options, heal: true })).patch)).toMatch(/^\+.*Submit/m);
  });
});
