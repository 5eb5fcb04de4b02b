import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { awaitFreeDesktop } from "../../src/runs/desktop.ts";
import { FORM_PACKAGES, openDisplay, type TestDisplay, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { jobsSandbox } from "./support.ts";

const FLOW = `version: 1
app: form.py
params: {customer: {}}
steps:
  - focus: Order form
  - type: {into: {near: Customer}, text: "\${customer}"}
  - click: {text: Submit}
    expect: {text: Order 17 finished}
`;

test("a desktop job waits while the screen is locked, however long nobody has touched it", async () => {
  const states = ["locked", undefined];
  const told = [];
  await awaitFreeDesktop(
    { unavailable: () => states.shift(), idleMs: () => 1e9 },
    30,
    new AbortController().signal,
    (reason) => told.push(reason),
  );
  expect([told, states]).toEqual([["The screen is locked."], []]);
});

describeWith([...FORM_PACKAGES, "libnotify-bin"], "jobs on a real desktop", () => {
  let display: TestDisplay;
  beforeAll(async () => {
    display = await openDisplay({ width: 800, height: 600 });
  });
  afterAll(() => display.close());

  test("a reminder reaches the desktop of its maker as plain text, though the background process has none", async () => {
    const service = await display.start("/usr/bin/python3", [join(import.meta.dirname, "fixtures/notifications.py")]);
    await until("the notification service", () => service.lines[0]);
    const box = jobsSandbox();
    await box.run(["daemon", "start"]);
    const { job_id } = await box.json(["job", "add", "审查 <b>C:\\new</b> & $(id)", "--at", "now"], {
      env: display.env,
    });
    expect((await box.reaches(job_id, "completed")).result).toBe("Shown on the desktop and on the board.");
    expect(JSON.parse(await until("a notification", () => service.lines[1]))).toEqual([
      "Reminder",
      "审查 &lt;b&gt;C:\\new&lt;/b&gt; &amp; $(id)",
    ]);
  });

  test("a flow waits for the person to leave, drives a window, and must be confirmed again after an edit", async () => {
    const form = await display.openForm();
    const box = jobsSandbox({ "order.yaml": FLOW }, { jobs: { idle: 2 } }, display.env);
    const line = ["--flow", "order.yaml", "--set", "customer=Ada", "--at", "0 0 29 2 *"];
    expect((await box.run(["job", "add", ...line])).stderr).toMatch(/needs form.py in gui.whitelist/);
    box.configure({ gui: { whitelist: ["form.py"] } });
    const id = await box.add(...line);
    const makeDue = () => box.store.change("UPDATE jobs SET next_at = ?", Date.now());
    const latest = () => box.store.history(1, 1)[0];
    const ended = async (count) =>
      until(
        "the run's end",
        () => box.store.history(1, 9).length === count && latest().finished_at && latest(),
        90_000,
      );

    box.write("order.yaml", `${FLOW}# Edited.\n`);
    makeDue();
    expect(await ended(1)).toMatchObject({ status: "failed", result: expect.stringContaining(`job confirm ${id}`) });
    expect(form.lines).not.toContain("clicked Submit");
    await box.json(["job", "confirm", id]);

    const person = await display.start("sh", [
      "-c",
      "while :; do xdotool mousemove 700 500 sleep 0.1 mousemove 710 500 sleep 0.1; done",
    ]);
    makeDue();
    await until(
      "the job to wait",
      () => latest().status === "queued" && /Somebody is using/.test(latest().result),
      90_000,
    );
    await person.kill();
    const run = await ended(2);
    expect(run).toMatchObject({ status: "completed", result: "The flow ran to its end." });
    expect(form.lines).toEqual(expect.arrayContaining(["Customer: Ada", "clicked Submit"]));
    expect(run.details.trace).toMatch(/^deskhand gui log flow-/);

    const rows = ["--flow", "order.yaml", "--data", "rows.csv", "--out", "out.csv", "--resume", "--at", "now"];
    box.write("order.yaml", FLOW.replace(/ {2}- click.*/s, ""));
    box.write("rows.csv", "Client\nBo\n");
    expect((await box.run(["job", "add", ...rows])).stderr).toContain('no column "customer"');
    box.write("rows.csv", "Customer\nBo\n");
    await box.add(...rows);
    const overRows = await until("the rows' end", () => box.store.history(2, 1).find((one) => one.finished_at), 90_000);
    expect(overRows).toMatchObject({ status: "completed", result: expect.stringContaining("Rows: 1 done.") });
    expect([form.lines.at(-1), box.read("out.csv")]).toEqual(["Customer: AdaBo", expect.stringContaining("Bo,done")]);
  });
});
