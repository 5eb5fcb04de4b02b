import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { readImage } from "../../../src/vision/codec.ts";
import { openBrowser, openPage } from "../../support/browser.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { auditedRun, SESSION } from "./recorded.ts";

afterEach(() => vi.unstubAllEnvs());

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
