// deskhand.exe starts and reads programs under Wine. Wine's own small programs stand in for those of Windows.
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openWineDesktop, startScript, WINE_DESKTOP_PACKAGES, type WineDesktop } from "../desktop/win32-support.ts";
import { until } from "../support/display.ts";
import { openServer, scopeOf } from "../support/mcp.ts";
import { describeWith } from "../support/needs.ts";

describeWith(WINE_DESKTOP_PACKAGES, "programs of deskhand.exe under Wine", () => {
  let place: WineDesktop;
  let server: Awaited<ReturnType<typeof openServer>>;
  let bin: string;

  beforeAll(async () => {
    place = await openWineDesktop(96);
    const { wine } = place;
    bin = join(wine.root, "程序 bin");
    mkdirSync(bin);
    const { cwd, env, ...command } = wine.command([], { env: { WINEPATH: wine.path(bin) } });
    server = await openServer({ project: cwd, env }, "gui", { command });
  });
  afterAll(async () => {
    await server?.close();
    await place?.close();
  });

  async function act(tool: string, args: object, { allow = ["gui"], ...gui } = {}): Promise<string> {
    const whitelist = ["winemine", "notepad", "regedit", "clock", "node"];
    const config = { gui: { whitelist, locate: ["accessibility"], timeout: 30, ...gui }, permissions: { allow } };
    return (await server.call(tool, args, scopeOf({ project: place.wine.path(place.wine.project) }, config))).text;
  }

  test("launches a program that only App Paths knows, past a key that an uninstalled one left", async () => {
    const register = (root: string, path: string) => {
      const key = `${root}\\Software\\Microsoft\\Windows\\CurrentVersion\\App Paths\\mines.exe`;
      return place.wine.run(["add", key, "/ve", "/t", "REG_EXPAND_SZ", "/d", path], { program: "reg" });
    };
    await register("HKCU", "C:\\gone\\mines.exe");
    await register("HKLM", '"%SystemRoot%\\system32\\winemine.exe"');
    expect(await act("launch", { program: "mines" }, { whitelist: ["mines"] })).toMatch(/winemine.*whitelist/);
    expect(await act("launch", { program: "mines" })).toMatch(/^verified.*launched winemine/);
  });

  test("launches the program behind a shim, and no shell sees the arguments", async () => {
    writeFileSync(join(bin, "jot"), "#!/bin/sh\n");
    writeFileSync(join(bin, "jot.cmd"), '@echo off\r\n"%SystemRoot%\\system32\\notepad.exe" %*\r\n');
    writeFileSync(join(place.wine.project, "a&b.txt"), "");
    expect(await act("launch", { program: "jot", args: ["a&b.txt"] })).toMatch(/launched notepad.*a&b/s);
  });

  test("refuses a script that does more, and wants `execute` for a shim in the project", async () => {
    writeFileSync(join(bin, "busy.cmd"), 'del x\r\n"%SystemRoot%\\system32\\notepad.exe" %*\r\n');
    expect(await act("launch", { program: "busy" })).toContain("busy.cmd is a script");
    writeFileSync(join(place.wine.project, "own.cmd"), '"%SystemRoot%\\system32\\notepad.exe" %*\r\n');
    expect(await act("launch", { program: "./own.cmd" })).toContain("execute");
  });

  test("follows a stub to a listed program that is no child of its own", async () => {
    const { wine } = place;
    // Told to export a key, regedit writes a file and ends, with no window.
    const launched = act("launch", {
      program: "regedit",
      args: ["/E", "started.reg", "HKEY_CURRENT_USER\\Environment"],
    });
    await until("the stub", () => existsSync(join(wine.project, "started.reg")));
    wine.spawn([], { program: "clock" });
    expect(await launched).toMatch(/^verified.*launched regedit.*Clock/s);
  });

  test("reads a list view as a table, with the rows that take scrolling", async () => {
    const cities = "Osaka Berlin Madrid Lisbon Vienna Dublin Prague Athens Warsaw Geneva Munich Naples Boston Denver";
    const rows = [
      ["City", "Order", "Total"],
      ...cities.split(" ").map((city, at) => [city, `${4200 + at}`, `${at + 23}.50`]),
    ];
    startScript(place.wine, "win32-table.ts", [JSON.stringify(rows)]);
    await place.display.window("^Orders$");
    const settings = { locate: ["accessibility", "ocr"], allow: ["gui", "execute"] };
    await act("windows", { focus: "Orders" }, settings);
    expect(await act("read", { role: "table" }, settings)).toContain(
      rows.map((row) => `> ${row.join("\t")}`).join("\n"),
    );
  });

  test("a hung window stays listed, as its own program's, while a ghost shows in its place", async () => {
    const { wine, display } = place;
    wine.spawn([], { program: "progman" });
    await display.window("^Program Manager$");
    await once(startScript(wine, "win32-ghosts.ts", ["show", "Program Manager"]).stdout, "data");
    const { listed, under } = JSON.parse(
      await text(startScript(wine, "win32-ghosts.ts", ["list", "Program Manager"]).stdout),
    );
    expect(under).toMatchObject({ title: "Program Manager", hung: true, box: { x: 1300, y: 20, width: 200 } });
    expect(under.program.path).toMatch(/progman\.exe$/);
    expect(listed.filter(({ id }) => id === under.id)).toEqual([under]);
    // Without the function, as in Wine, the ghost is a window like any other.
    expect(await act("windows", {})).toMatch(/- node \(listed, but needs permission\)/);
  });
});
