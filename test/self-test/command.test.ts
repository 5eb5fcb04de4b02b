import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, onTestFinished, test } from "vitest";
import { remark } from "../../src/gui/remark.ts";
import { exitCodeOf } from "../../src/self-test/report.ts";
import { openWineDesktop, WINE_DESKTOP_PACKAGES } from "../desktop/win32-support.ts";
import { openDisplay, TREE_PACKAGES, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { sandbox } from "../support/sandbox.ts";
import { exceptions } from "./support.ts";

const SELF_TEST = ["doctor", "--self-test"];

/** A sandbox with a temporary folder of its own. */
function sandboxWithTemp(files = {}, env = {}) {
  const box = sandbox(files, env);
  box.env.TMPDIR = box.path("../temp");
  mkdirSync(box.env.TMPDIR);
  return box;
}

test("a wrong --out is refused before anything is tried", async () => {
  const box = sandbox();
  const alone = await box.run(["doctor", "--out", "page.html"]);
  expect(alone).toMatchObject({ code: 2, stderr: expect.stringContaining("only with --self-test") });
  const nowhere = await box.run([...SELF_TEST, "--out", "missing/page.html"]);
  expect(nowhere).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("a folder that exists") });
});

test("Ctrl+C stops it, and leaves no folder and no page", async () => {
  const box = sandboxWithTemp();
  const { child, output, done } = box.start([...SELF_TEST, "--out", "page.html"]);
  await until("the first line", () => output.stdout);
  child.kill("SIGINT");
  expect((await done).code).toBe(130);
  expect([...readdirSync(box.env.TMPDIR), ...readdirSync(box.project)]).toEqual([]);
});

test.each([
  ["self_test.stopped", 130],
  ["self_test.window_closed", 130],
  ["self_test.only_on_windows", 0],
])("a line that is not tried for %s gives exit code %i", (code, exitCode) => {
  expect(exitCodeOf({ lines: [{ status: "not tried", reason: remark(code) }] })).toBe(exitCode);
});

test("a failure gives exit code 1, and a page with no key, no home folder and no markup from outside", async () => {
  const keys = { MY_MODEL: "model-key-0123", SOME_TOKEN: "token-4567890" };
  const box = sandboxWithTemp({}, keys);
  const noisy = `echo '<img src=x> ${Object.values(keys).join(" ")}' "$HOME/notes"; exit 9`;
  box.write("../bin/bash", `#!/bin/sh\n${noisy}\n`);
  chmodSync(box.path("../bin/bash"), 0o755);
  box.configure({ model: { apiKeyEnv: "MY_MODEL" }, shell: { program: box.path("../bin/bash") } });

  const { code, stdout } = await box.run([...SELF_TEST, "--out", "page.html"]);
  expect(code).toBe(1);
  const said = "<img src=x> ‹secret› ‹secret› ~/notes";
  expect(stdout).toContain(`FAILED     Output in bash: "from-shell" is missing from what arrived: "${said}`);
  expect(stdout).toMatch(/^not tried {2}A window of its own: There is no desktop/m);
  expect(stdout).toMatch(/^\d+ passed, 5 failed and \d+ not tried/m);

  const html = box.read("page.html");
  for (const secret of [...Object.values(keys), box.root]) expect(stdout + html).not.toContain(secret);
  const page = parseDocument(html);
  expect(DomUtils.findAll(({ name }) => ["img", "script", "link"].includes(name), page.children)).toEqual([]);
  const [, first, ...rest] = DomUtils.getElementsByTagName("tr", page);
  expect(DomUtils.textContent(first)).toContain(said);
  expect(rest).toHaveLength(stdout.match(/^(passed|FAILED|not tried) /gm).length - 1);
});

describeWith([...TREE_PACKAGES, "fonts-noto-cjk"], "the self-test on Linux", () => {
  test("passes, and leaves the pointer, the focus and the disk as they were", async () => {
    const display = await openDisplay({ width: 1280, height: 800 });
    onTestFinished(display.close);
    const other = await display.start("xev", ["-name", "Other", "-geometry", "1280x800+0+0"]);
    const id = await display.window("^Other$");
    await display.xdotool("windowactivate", "--sync", id, "mousemove", 77, 88);
    const box = sandboxWithTemp({}, display.env);

    const { code, stdout } = await box.run([...SELF_TEST, "--json"]);
    const { lines, passed } = JSON.parse(stdout);
    // A developer's machine may have PowerShell.
    const { "shell.pwsh": _, ...rest } = exceptions(lines);
    expect(rest).toEqual({
      tray: "self_test.only_on_windows",
      notification: "self_test.no_notification_service",
      "cmd-server": "self_test.only_on_windows",
    });
    expect(passed).toBeGreaterThanOrEqual(21);
    expect(code).toBe(0);
    expect(other.lines.filter((line) => /^(Key|Button)Press/.test(line))).toEqual([]);
    expect(await display.xdotool("getmouselocation")).toMatch(/^x:77 y:88 /);
    await expect.poll(async () => Number(await display.xdotool("getactivewindow"))).toBe(id);
    expect([...readdirSync(box.env.TMPDIR), ...readdirSync(box.project)]).toEqual([]);
  });
});

describeWith(WINE_DESKTOP_PACKAGES, "the self-test of deskhand.exe under Wine", () => {
  test("passes at 150 %, apart from what Wine lacks", async () => {
    const { wine, close } = await openWineDesktop(144);
    onTestFinished(close);
    const { code, stdout } = await wine.run([...SELF_TEST, "--json"]);
    const { lines, passed, machine } = JSON.parse(stdout);
    expect(exceptions(lines)).toEqual({
      "tree.uia": "self_test.wine_has_no_uia",
      "shell.pwsh": "self_test.no_such_shell",
      "shell.powershell": "self_test.no_such_shell",
      "shell.bash": "self_test.no_such_shell",
      "path.long": "self_test.wine_has_no_long_paths",
    });
    expect(lines.find(({ id }) => id === "click.1").data.percent).toBe(150);
    expect({ code, passed }).toEqual({ code: 0, passed: 20 });
    expect(machine).toMatchObject({ isExecutable: true, wine: expect.stringMatching(/^\d+\./) });
  }, 400_000);
});
