import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { auditFolder, readAudit } from "../../../src/gui/audit/log.ts";
import { fakeDesktop } from "../../support/fake-desktop.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

/** The bytes that are left on the disk. A write that needs more stores what fits and fails, as on a real one. */
const disk = vi.hoisted(() => ({ free: Number.POSITIVE_INFINITY }));
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  function writeFileSync(file, content, options) {
    const bytes = Buffer.from(content);
    const fits = Math.min(bytes.length, disk.free);
    disk.free -= fits;
    fs.writeFileSync(file, bytes.subarray(0, fits), options);
    if (fits < bytes.length) throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  }
  return { ...fs, writeFileSync };
});
afterEach(() => {
  disk.free = Number.POSITIVE_INFINITY;
  vi.unstubAllEnvs();
});

/** A window whose Pay button runs `onClick`. */
async function shop(onClick = () => {}) {
  const box = sandbox();
  const fake = fakeDesktop();
  const pay = { role: "button", name: "Pay", box: { x: 10, y: 60, width: 80, height: 24 }, onClick };
  fake.open({ title: "Shop", widgets: [pay] });
  const settings = { whitelist: ["app"], locate: ["accessibility"], timeout: 0.1 };
  const { act, close } = await handsOn(undefined, box, settings, fake.desktop);
  onTestFinished(close);
  await act("focus", { window: "Shop" });
  const logged = () => readAudit("test", box.home).map(({ status, summary }) => `${status}: ${summary}`);
  return { act, box, fake, logged, folder: auditFolder("test", box.home) };
}

test.each([0, 40])("with %i bytes free the click is refused, and the next one is logged whole", async (free) => {
  const { act, fake, logged } = await shop();
  disk.free = free;
  await expect(act("click", { text: "Pay" })).rejects.toMatchObject({
    code: "gui.log_unwritable",
    message: expect.stringMatching(/^The action was refused.*ENOSPC.*Free some disk space/),
  });
  expect(fake.received).toEqual([]);
  disk.free = Number.POSITIVE_INFINITY;
  await act("click", { text: "Pay" });
  expect(logged()).toEqual(['verified: focus "Shop"', 'unverified: click "Pay"']);
});

test("a click is in the log by the time that the program gets it, and is there once afterwards", async () => {
  let atClick = [];
  const { act, logged } = await shop(() => {
    atClick = logged();
  });
  await act("click", { text: "Pay" });
  expect(atClick).toEqual(['verified: focus "Shop"', 'unfinished: click "Pay"']);
  expect(logged()).toEqual(['verified: focus "Shop"', 'unverified: click "Pay"']);
});

test("a click whose end does not fit is reported as done, and shows once as unfinished", async () => {
  const { act, box, folder } = await shop(() => {
    disk.free = 30;
  });
  const files = readdirSync(folder);
  expect(await act("click", { text: "Pay" })).toMatchObject({
    status: "unverified",
    message: expect.stringMatching(/^clicked button "Pay" .*not its end: ENOSPC/),
    notes: [{ code: "gui.end_not_logged" }],
  });
  expect(readdirSync(folder)).toEqual(files);
  const [list, records, saved] = await Promise.all([
    box.run(["gui", "log", "--list"]),
    box.run(["gui", "log", "--json"]),
    box.run(["flow", "save", "pay"]),
  ]);
  expect(list.stdout).toMatch(/2 actions {2}unfinished: click "Pay"/);
  expect(JSON.parse(records.stdout)).toMatchObject([
    { status: "verified" },
    { status: "unfinished", message: expect.stringContaining("may have had an effect") },
  ]);
  expect(saved.stdout).toMatch(/Saved 1 step .*end is not recorded.*: click "Pay"/s);
});

test("a line that a crash tore does not take the next action with it", async () => {
  const { act, folder, logged } = await shop();
  appendFileSync(join(folder, "log.jsonl"), '{"version":1,"time":"20');
  await act("click", { text: "Pay" });
  expect(logged()).toEqual(['verified: focus "Shop"', 'unverified: click "Pay"']);
});

test("a failure is logged with its code and data", async () => {
  const { act, box } = await shop();
  await act("click", { text: "Pray" });
  expect(readAudit("test", box.home).at(-1)).toMatchObject({
    message: 'Cannot find "Pray". Near misses: button "Pay".',
    code: "gui.not_found",
    data: { target: '"Pray"', seen: { code: "gui.near_misses", data: { misses: ['button "Pay"'] } } },
  });
});

test("a secret's value is in neither line of the first action that has it", async () => {
  vi.stubEnv("SHOP_PIN", "tangerine42");
  const box = sandbox();
  const { act, close } = await handsOn(undefined, box, { secrets: ["SHOP_PIN"] }, fakeDesktop().desktop);
  onTestFinished(close);
  await act("focus", { window: "tangerine42" });
  const log = readFileSync(join(auditFolder("test", box.home), "log.jsonl"), "utf8");
  expect(log).not.toContain("tangerine");
  expect(log.trim().split("\n")).toHaveLength(2);
});

test("a log of the first release opens, and can be added to", async () => {
  const { act, folder, logged } = await shop();
  cpSync(join(import.meta.dirname, "../fixtures/audit-1.jsonl"), join(folder, "log.jsonl"));
  await act("click", { text: "Pay" });
  expect(logged()).toEqual([
    'verified: focus "Shop"',
    'unverified: click "Pay"',
    'failed: click "Cancel"',
    'unverified: click "Pay"',
  ]);
});

test("a log of a newer version is refused", async () => {
  const { folder, logged } = await shop();
  writeFileSync(join(folder, "log.jsonl"), '{"version":2}\n');
  expect(logged).toThrow(/newer/);
});
