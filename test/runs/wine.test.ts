import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DISPLAY_PACKAGES, openDisplay, type TestDisplay } from "../support/display.ts";
import { call, scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { openWine, type Wine } from "../support/wine.ts";

describeWith(["wine64", "binutils", ...DISPLAY_PACKAGES], "jobs of deskhand.exe under Wine", () => {
  let display: TestDisplay;
  let wine: Wine;
  beforeAll(async () => {
    display = await openDisplay({ width: 800, height: 600, accessibility: false });
    wine = await openWine({ env: { DISPLAY: display.env.DISPLAY } });
  });
  afterAll(async () => {
    await wine?.close();
    await display?.close();
  });
  const json = async (...args) => JSON.parse((await wine.run([...args, "--json"])).stdout);

  test("jobs made by a host that has since exited still run", async () => {
    const hostGone = Promise.withResolvers();
    const model = await scriptedModel([
      () => hostGone.promise.then(() => call("files__write", { path: "a.txt", content: "你好" })),
      "Done.",
    ]);
    wine.configure({ model: model.config, board: { port: 0 }, jobs: { allow: ["write"] } });
    const host = new Client({ name: "test", version: "1" });
    await host.connect(new StdioClientTransport(wine.command(["serve", "scheduler"])));
    for (const kind of ["reminder", "prompt"]) {
      const created = await host.callTool(
        { name: "task.create", arguments: { description: "问候", scheduled_at: "in 2s", kind } },
        undefined,
        { timeout: 120_000 },
      );
      expect(created.content[0].text).toContain('"status":"pending"');
    }
    await host.close();
    hostGone.resolve();
    await expect.poll(() => existsSync(join(wine.project, "a.txt")), { timeout: 120_000 }).toBe(true);
    await expect
      .poll(() => json("job", "status", "job_2"), { timeout: 60_000 })
      .toMatchObject({ status: "completed", result: "Done." });
    expect(readFileSync(join(wine.project, "a.txt"), "utf8")).toBe("你好");
    expect(await json("job", "status", "job_1")).toMatchObject({ result: "Shown on the desktop and on the board." });

    // The reminder has outlasted the other job and a key. Only a click takes it away.
    const cards = () => display.xdotool("search", "--onlyvisible", "--name", "^Deskhand$").catch(() => "");
    await display.xdotool("key", "Return", "key", "Escape");
    expect(await json("daemon", "status")).toMatchObject({ pet: false });
    expect(await cards()).toMatch(/^\d+$/);
    await display.xdotool("mousemove", "--window", await cards(), 10, 10, "click", 1);
    await expect.poll(cards).toBe("");
  }, 240_000);

  test("it registers in the user's Run key, and removes itself", async () => {
    const query = ["query", "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run"];
    const entries = async () => (await wine.run(query, { program: "reg" })).stdout;
    await json("daemon", "install");
    expect(await entries()).toMatch(/deskhand-\w+ +REG_SZ +".*deskhand.exe" "daemon" "start" "--home" ".* home"/);
    expect(await json("daemon", "uninstall")).toEqual({ removed: true });
    expect(await entries()).not.toContain("deskhand");
  });
});
