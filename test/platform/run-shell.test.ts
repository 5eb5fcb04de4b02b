import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { runShell } from "../../src/platform/run-shell.ts";
import { findShell } from "../../src/platform/shell.ts";
import { processesOf } from "../support/processes.ts";
import { sandbox } from "../support/sandbox.ts";

const run = (box, line, more = {}) =>
  runShell(findShell(), line, { cwd: box.project, env: box.env, timeoutMs: 100_000, ...more });

test("a command gets its folder, the given variables and no input, and gives both outputs in order", async () => {
  const box = sandbox({}, { GIVEN: "yes" });
  const result = await run(box, 'cat; pwd; echo "$GIVEN" >&2; echo "$PAGER"; exit 3');
  expect(result).toEqual({ code: 3, signal: null, timedOut: false, output: `${box.project}\nyes\ncat\n` });
});

test("long output keeps its start and its end, in whole characters", async () => {
  const { output } = await run(sandbox(), "echo first; yes 启动完成 | head -n 20000; echo last");
  expect(output).toMatch(/^first\n(启动完成\n)+\[…\]\n(启动完成\n)+last\n$/);
  expect(Buffer.byteLength(output)).toBeLessThan(33_000);
});

test.each([
  ["ends", "sleep 600 & echo started", {}, { code: 0, timedOut: false }],
  ["runs out of time", "sleep 600 & sleep 600", { timeoutMs: 200 }, { code: null, timedOut: true }],
])("nothing is left running when a command %s", async (_, line, options, result) => {
  const box = sandbox();
  expect(await run(box, line, options)).toMatchObject(result);
  await expect.poll(() => processesOf(box)).toEqual([]);
});

test("a stop ends the command, and rejects", async () => {
  const box = sandbox();
  const stop = new AbortController();
  const running = run(box, "touch started; sleep 600", { signal: stop.signal });
  await expect.poll(() => existsSync(box.path("started"))).toBe(true);
  stop.abort();
  await expect(running).rejects.toMatchObject({ name: "AbortError" });
  await expect.poll(() => processesOf(box)).toEqual([]);
});
