import { expect, test } from "vitest";
import { readShim } from "../../src/platform/shim.ts";

const read = (...lines: string[]) => readShim("C:\\My Tools\\bin\\tool.cmd", lines.join("\r\n"), { Apps: "D:\\Apps" });

test("an Electron program's shim gives the program itself, not run as Node", () => {
  const start = '"%~dp0..\\Editor.exe" "%~dp0..\\resources\\cli.js" %*';
  const end = ["IF %ERRORLEVEL% NEQ 0 EXIT /b %ERRORLEVEL%", "endlocal", ""];
  expect(read("@echo off", "setlocal", "set EDITOR_DEV=", "set ELECTRON_RUN_AS_NODE=1", start, ...end)).toStrictEqual({
    file: "C:\\My Tools\\Editor.exe",
    args: [],
    env: { EDITOR_DEV: undefined },
  });
});

test("its variables and first arguments are kept", () => {
  expect(read("rem Made by setup", '@set "HOME=%APPS%\\R&D"', '@start "" "%HOME%\\app.exe" --in="a b" -x %*')).toEqual({
    file: "D:\\Apps\\R&D\\app.exe",
    args: ["--in=a b", "-x"],
    env: { HOME: "D:\\Apps\\R&D" },
  });
});

test.each([
  [""],
  ["app.exe %*"],
  ['"%~dp0other.cmd" %*'],
  ['cd "%~dp0"', '"%~dp0app.exe" %*'],
  ['"%~dp0app.exe" %*', '"%~dp0second.exe" %*'],
  ['"%~dp0app.exe" & del x %*'],
  ["set A=1 & del x", '"%~dp0app.exe" %*'],
])("a script that does more or less is no shim: %s", (...lines) => expect(read(...lines)).toBeUndefined());
