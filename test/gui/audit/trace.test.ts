import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { openFlowLog } from "../../../src/gui/audit/flow-log.ts";
import { summarise } from "../../../src/gui/describe.ts";
import { readImage } from "../../../src/vision/codec.ts";
import { openBrowser, openPage } from "../../support/browser.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { auditedRun, SESSION } from "./recorded.ts";

afterEach(() => vi.unstubAllEnvs());

const TYPED = '  C:\\a  "b"\t';
const MARKUP = "</script><img src=x onerror=alert(1)><!-- $& </body> 中文";

/** A click in a window on a monitor left of the primary, a refusal, and a step whose picture was pruned. */
async function recordedRun() {
  const { box, log, record } = auditedRun();
  const picture = async (name) => {
    const { pixels } = await readImage(
      join(import.meta.dirname, `../../vision/fixtures/screens/flasher-100-${name}.png`),
    );
    return log.savePicture({ pixels, box: { x: -1000, y: 50, width: pixels.width, height: pixels.height } });
  };
  const before = await picture("light-en");
  const after = await picture("dark-zh");
  const pruned = await picture("light-en");
  rmSync(join(box.home, "audit", SESSION, pruned.file));
  const match = {
    method: "ocr",
    score: 0.975,
    box: { x: -920, y: 140, width: 40, height: 20 },
    point: { x: -900, y: 150 },
  };
  record(
    { name: "click", args: { text: "Flash" } },
    { before, after, match, retries: 2, waits: ['"Flash" to be enabled'] },
  );
  record(
    { name: "type", args: { text: MARKUP } },
    { status: "refused", message: MARKUP, window: MARKUP, program: MARKUP },
  );
  record({ name: "key", args: { keys: "Enter" } }, { before: pruned });
  return { box, size: before.box };
}

test("runs are listed and found by the start of their id, and a missing one is named", async () => {
  expect(await sandbox().run(["gui", "log"])).toMatchObject({ code: 1, stderr: "No run has used the desktop yet.\n" });
  const { box } = await recordedRun();
  const [list, records, missing] = await Promise.all(
    [["--list"], ["run", "--json"], ["nope"]].map((args) => box.run(["gui", "log", ...args])),
  );
  expect(list.stdout).toMatch(/^run-1 .* 3 actions {2}verified: press Enter/);
  expect(JSON.parse(records.stdout).map(({ status }) => status)).toEqual(["verified", "refused", "verified"]);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('no run "nope"') });
});

/** Rows 2 to 10 of a flow. Row 5 fails at its first step, and row 7 before it. */
async function runOverRows() {
  const { box, log } = auditedRun();
  const note = openFlowLog(SESSION, box.home);
  const pixels = { width: 400, height: 250, data: new Uint8Array(400 * 250 * 4).fill(200) };
  const before = { pixels, box: { x: 0, y: 0, width: 400, height: 250 } };
  async function act(action, origin, more = {}) {
    const start = log.begin({
      turn: "1",
      action,
      summary: summarise(action),
      origin: { file: "f.yaml", line: 6, ...origin },
    });
    const outcome = { status: "verified", message: "", waits: [], retries: 0, ms: 9, waitedMs: 0, ...more };
    await log.finish(start, outcome, { before, after: before }, 100);
    await sleep(2);
  }
  note({ kind: "start", flow: "f.yaml", data: "orders.csv" });
  for (let row = 2; row <= 10; row++) {
    const status = row === 5 || row === 7 ? "failed" : "done";
    const expect = { text: "Saved", timeout: 5, fail_on: { window: "Error" } };
    const presses = [
      { what: "click", window: "Desk", element: 'textbox "Name"' },
      { what: "Control+a", window: "Desk" },
    ];
    const action = { name: "type", args: { text: TYPED }, expect };
    if (row !== 7) await act(action, { row }, { presses, ...(row === 5 && { status }) });
    if (row === 5) {
      note({
        kind: "step",
        origin: { file: "f.yaml", line: 7, row },
        summary: 'click "Pay"',
        status: "skipped",
        message: "",
      });
      await act({ name: "key", args: { keys: "Escape" } }, { row, part: "recover" });
    }
    note({ kind: "row", row, label: `Customer ${row}`, status, message: row === 7 ? "No value for name." : "" });
  }
  await act({ name: "key", args: { keys: "F4" } }, { part: "finally" });
  note({ kind: "end", status: "done", message: "" });
  return box;
}

test("the list gives a flow's file and outcome, and a run that could not begin is in it", async () => {
  const box = await runOverRows();
  box.write("g.yaml", "version: 1\napp: a\nparams: {who: }\nsteps: [click: A]\n");
  await box.run(["flow", "run", "g.yaml"]);
  expect((await box.run(["gui", "log", "--list"])).stdout.split("\n").slice(0, 2)).toEqual([
    expect.stringMatching(/0 actions {2}g\.yaml {2}failed$/),
    expect.stringMatching(/f\.yaml over orders\.csv {2}failed \(rows: 7 done, 2 failed\)$/),
  ]);
  await box.run(["gui", "log", "--out", "trace.html"]);
  expect(box.read("trace.html")).toContain("--set who=VALUE");
});

describeWith(["chromium"], "the trace in a browser", () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  beforeAll(async () => {
    browser = await openBrowser();
  }, 120_000);
  afterAll(() => browser?.close());

  test("is one offline file with each step's pictures and facts, in which text stays text, and it plays", async () => {
    const { box, size } = await recordedRun();
    expect((await box.run(["gui", "log", "--out", "out/轨迹.html"])).code).toBe(0);
    rmSync(box.home, { recursive: true });
    const page = await openPage(browser, pathToFileURL(box.path("out/轨迹.html")).href, { offline: true });

    expect(await page.textContent("#heading .pill")).toBe("refused");
    expect(await page.textContent("#message")).toBe(MARKUP);
    expect(await page.locator("img").count()).toBe(0);

    await page.locator("#timeline button").first().click();
    expect(await page.locator("figcaption").allTextContents()).toEqual(["Before", "After"]);
    expect(await page.textContent("#facts")).toMatch(/OCR, score 0\.97.*"Flash" to be enabled.*Retries2/s);
    const [image, spot] = await Promise.all(
      ["image", ".spot"].map((part) =>
        page
          .locator(part)
          .first()
          .evaluate((e) => e.getBoundingClientRect().toJSON()),
      ),
    );
    expect(((spot.x + spot.width / 2 - image.x) * size.width) / image.width).toBeCloseTo(100, 0);
    expect(((spot.y + spot.height / 2 - image.y) * size.height) / image.height).toBeCloseTo(100, 0);

    await page.selectOption("#speed", "4");
    await page.click("#play");
    await page.getByText("This picture is no longer kept.").waitFor();
    expect([await page.textContent("h2"), await page.textContent("#play")]).toEqual(["press Enter", "Play"]);
    expect(page.faults).toEqual([]);
  }, 120_000);

  test("groups a run by row, filters the failed ones, and says what each step typed, pressed and expected", async () => {
    const box = await runOverRows();
    await box.run(["gui", "log", "--out", "trace.html"]);
    const page = await openPage(browser, pathToFileURL(box.path("trace.html")).href, {
      viewport: { width: 700, height: 600 },
    });
    const fact = (name) => page.locator(`dt:text-is("${name}") + dd`).innerText();
    expect(await fact("Step")).toBe("Row 5, step 1 · f.yaml:6");
    expect([await fact("Typed"), await page.innerText("h2")]).toEqual([TYPED, `type “${TYPED}”`]);
    expect(await fact("Expected")).toBe('text "Saved", within 5 s, failing at once on window "Error"');
    expect(await fact("Presses")).toBe('1. click on textbox "Name" in “Desk”\n2. Control+a in “Desk”');
    expect(await page.locator("#steps ol button").allTextContents()).toEqual(
      [/1\.type.*failed/s, /2\.click "Pay"skipped/, /3\.press Escape.*recover/, /1\.press F4.*finally/].map((part) =>
        expect.stringMatching(part),
      ),
    );

    const widthOf = async (selector) => (await page.locator(selector).first().boundingBox()).width;
    const small = await widthOf("#stage image");
    await page.locator(".picture").first().click();
    expect(await widthOf("#enlarged image")).toBeGreaterThan(2 * small);
    await page.keyboard.press("Escape");
    expect(await page.isVisible("#enlarged")).toBe(false);

    const places = () => page.evaluate(() => [scrollY, document.querySelector("main").getBoundingClientRect().y]);
    const atFirst = await places();
    for (const key of ["End", "Home", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown"]) {
      await page.keyboard.press(key);
      expect([await page.evaluate(() => document.activeElement.ariaCurrent), await places()]).toEqual([
        "true",
        atFirst,
      ]);
    }
    expect(await page.textContent("#stage")).toContain("gui log run-1 --row 6");

    await page.check("#only-failed");
    expect(await page.locator(".row:visible strong").allTextContents()).toEqual(["Row 5", "Row 7"]);
    await page.getByText("Row 7", { exact: true }).click();
    expect(await page.textContent("#message")).toBe("No value for name.");
    expect(page.faults).toEqual([]);
  }, 120_000);

  test("shows an action that has no recorded end once, with no duration, and a flow's if as an if", async () => {
    const { box, log, record } = auditedRun();
    const origin = { file: "f.yaml", line: 4, optional: true };
    record({ name: "wait", args: { window: "Offer" } }, { status: "failed", timedOut: true, origin });
    log.begin({ turn: "1", action: { name: "click", args: { text: "Pay" } }, summary: 'click "Pay"' });
    await box.run(["gui", "log", "--out", "trace.html"]);
    const page = await openPage(browser, pathToFileURL(box.path("trace.html")).href, { offline: true });
    expect(await page.locator("#steps span").allTextContents()).toEqual(['if window "Offer"', 'click "Pay"']);
    expect(await page.textContent("#heading .pill")).toBe("unfinished");
    expect(await page.textContent("#message")).toContain("may have had an effect");
    expect(await page.textContent("#facts")).toContain("no end recorded");
    expect(page.faults).toEqual([]);
  }, 120_000);
});
