import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { writeAtomic } from "../../src/platform/atomic.ts";
import { openDatabase } from "../../src/platform/database.ts";
import { appendToLog } from "../../src/platform/error-log.ts";
import { appendJsonLines, readJsonLines } from "../../src/platform/json-lines.ts";
import { tryLock } from "../../src/platform/lock.ts";
import { readRegularFile } from "../../src/platform/regular-file.ts";
import { readStored } from "../../src/platform/stored.ts";
import { readText } from "../../src/platform/text.ts";
import { sandbox } from "../support/sandbox.ts";

const refusal = (path, kind) => expect.objectContaining({ code: "platform.not_a_file", data: { path, kind } });

test.each(
  Object.entries({
    readRegularFile,
    readText,
    readJsonLines,
    tryLock,
    readStored: (path) => readStored(path, 1),
    writeAtomic: (path) => writeAtomic(path, ""),
    appendJsonLines: (path) => appendJsonLines(path, [{}]),
    appendToLog: (path) => appendToLog(path, ""),
    openDatabase: (path) => openDatabase(path, "part", []),
  }),
)("%s refuses a named pipe and a folder, without waiting", (_, use) => {
  const box = sandbox();
  execFileSync("mkfifo", [box.path("pipe")]);
  expect(() => use(box.path("pipe"))).toThrow(refusal(box.path("pipe"), "pipe"));
  expect(() => use(box.project)).toThrow(refusal(box.project, "folder"));
});

test("a link is judged by what it leads to", () => {
  const box = sandbox({ file: "text" });
  execFileSync("mkfifo", [box.path("pipe")]);
  for (const name of ["file", "pipe"]) symlinkSync(name, box.path(`to-${name}`));
  expect(readText(box.path("to-file"))).toBe("text");
  expect(() => readText(box.path("to-pipe"))).toThrow(refusal(box.path("to-pipe"), "pipe"));
});
