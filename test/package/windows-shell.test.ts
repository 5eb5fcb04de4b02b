// The shell of deskhand.exe under Wine, with the real PowerShell 7 for Windows.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openServer, scopeOf } from "../support/mcp.ts";
import { describeWith } from "../support/needs.ts";
import { POWERSHELL_ENV, windowsPowerShell } from "../support/powershell.ts";
import { OVERRIDES, openWine, type Wine } from "../support/wine.ts";

describeWith(["wine64", "binutils", "micromamba"], "the shell of deskhand.exe under Wine", () => {
  let wine: Wine;
  let server: Awaited<ReturnType<typeof openServer>>;
  let pwsh: string;
  const temporary = () =>
    join(
      wine.prefix,
      "drive_c/users",
      readdirSync(join(wine.prefix, "drive_c/users")).find((name) => name !== "Public"),
      "Temp",
    );

  beforeAll(async () => {
    [wine, pwsh] = await Promise.all([openWine(), windowsPowerShell()]);
    writeFileSync(join(wine.project, "说明.txt"), "x");
    const { cwd, env, ...command } = wine.command([], { env: { ...POWERSHELL_ENV, WINEDLLOVERRIDES: OVERRIDES } });
    server = await openServer({ project: cwd, env }, "shell", { command });
  });
  afterAll(async () => {
    await server?.close();
    await wine?.close();
  });

  async function run(program: string, command: string, allow = ["execute"]): Promise<string> {
    const config = { shell: { program }, permissions: { allow } };
    return (await server.call("run", { command }, scopeOf({ project: wine.path(wine.project) }, config))).text;
  }

  describe("PowerShell 7", () => {
    const TABLE = "Get-Item 说明.txt | Select-Object Name";
    const powerShell = (command: string, allow?: string[]) => run(wine.path(pwsh), command, allow);

    test("a table and an error both arrive, from a command that only looks and so needs no rule", async () => {
      const text = await powerShell(`${TABLE}; Get-Item nope`, []);
      expect(text).toMatch(/Name\n-+\n说明\.txt\n.*Cannot find path.*\[Exit code 1\.]$/s);
    });

    test("errors keep their places among the output", async () => {
      const text = await powerShell('1..200 | ForEach-Object { "好 $_"; $Host.UI.WriteErrorLine("坏 $_") }');
      const lines = Array.from({ length: 200 }, (_, at) => `好 ${at + 1}\n坏 ${at + 1}\n`);
      expect(text).toBe(`${lines.join("")}[Exit code 0.]`);
    });

    test("an object in Chinese arrives before the command's own exit, and `using` may come first", async () => {
      const text = await powerShell(
        "using namespace System.Text\n[pscustomobject]@{名字=[StringBuilder]'你好'}; exit 7",
      );
      expect(text).toMatch(/名字\n-+\n你好\n\[Exit code 7\.]$/);
    });

    test("a mistyped name does not end the command, and a program's exit code is kept", async () => {
      const text = await powerShell(`${TABLE}; nosuch; 'after'; cmd /c exit 3`);
      expect(text).toMatch(/说明\.txt.*'nosuch' is not recognized.*\nafter\n\[Exit code 3\.]$/s);
    });

    test("a script that throws keeps its table, and names its line", async () => {
      writeFileSync(join(wine.project, "build.ps1"), `${TABLE}\nthrow '坏了'\n'not reached'`);
      const text = await powerShell("./build.ps1; 'not reached'");
      expect(text).toMatch(/说明\.txt.*build\.ps1:2.*坏了\n\[Exit code 1\.]$/s);
      expect(text).not.toContain("not reached");
    });

    test("an error that is told to stop keeps the table before it", async () => {
      const text = await powerShell(`${TABLE}\nGet-Item nope -ErrorAction Stop\n'not reached'`);
      expect(text).toMatch(/Name\n-+\n说明\.txt.*Cannot find path.*\[Exit code 1\.]$/s);
      expect(text).not.toContain("not reached");
    });

    test("a syntax error is shown, and no script is left behind", async () => {
      expect(await powerShell("if (")).toMatch(/Missing condition.*\[Exit code 1\.]$/s);
      expect(readdirSync(temporary()).filter((name) => name.startsWith("deskhand-"))).toEqual([]);
    });

    // 5.1 cannot be had here. It is imitated by the error that it records for a line on a program's stderr.
    test("a program that succeeded has not failed for writing to stderr, as 5.1 has it", async () => {
      const failed = "Write-Error progress -ErrorId NativeCommandError";
      expect(await powerShell(`cmd /c exit 0; ${failed}`)).toMatch(/progress\n\[Exit code 0\.]$/);
    });

    test("bytes that are not UTF-8 are read as UTF-16 after a BOM, and else in the system's code page", async () => {
      const bytes = [Buffer.from("Größe\r\n", "latin1"), Buffer.from("\ufeff第一行\r\nsecond\r\n", "utf16le")];
      writeFileSync(join(wine.project, "mixed.bin"), Buffer.concat(bytes));
      const text = await powerShell('[IO.File]::OpenRead("$PWD/mixed.bin").CopyTo([Console]::OpenStandardOutput())');
      expect(text).toBe("Größe\n第一行\nsecond\n[Exit code 0.]");
    });
  });
});
