import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { isHelperOf, refersTo } from "../../../src/gui/guards/whitelist.ts";
import { missingLibraries } from "../../../src/platform/missing-libraries.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";

test.each([
  ["a program in the launcher's folder", "/opt/office/main", "/opt/office/start", 7, true],
  ["one whose wrapper script became the launcher", "/opt/office/main", "/usr/bin/office", 7, true],
  ["one that the launcher did not start", "/opt/office/main", "/opt/office/start", 8, false],
  ["a browser that it opened", "/opt/browser/browser", "/opt/office/start", 7, false],
  ["an interpreter beside it", "/opt/office/python3", "/opt/office/start", 7, false],
  ["a neighbour in a shared folder", "/usr/bin/mail", "/usr/bin/office", 7, false],
])("whether a launcher's entry covers %s", (_, path, launched, parent, isCovered) => {
  const program = { pid: 9, path, args: [], ancestors: [{ pid: parent, path: "/opt/office/start" }] };
  expect(isHelperOf(program, 7, launched)).toBe(isCovered);
});

test("an entry covers the .bin beside its file, and no other", () => {
  const covers = (file) => refersTo("/opt/office/soffice", file);
  expect(["/opt/office/soffice.bin", "/tmp/soffice.bin", "/opt/office/other.bin"].map(covers)).toEqual([
    true,
    false,
    false,
  ]);
});

describeWith(["g++"], "a program that lacks a library", () => {
  test("has it named", async () => {
    const box = sandbox();
    box.write("part.c", "int part(void) { return 0; }");
    box.write("main.c", "int part(void); int main(void) { return part(); }");
    execFileSync("sh", ["-c", "gcc -shared -o libpart.so part.c && gcc -o main main.c -L. -lpart"], {
      cwd: box.project,
    });
    rmSync(box.path("libpart.so"));
    expect(await missingLibraries(box.path("main"), 127)).toEqual(["libpart.so"]);
    expect(await missingLibraries(box.path("main"), 1)).toBeUndefined();
  });
});
