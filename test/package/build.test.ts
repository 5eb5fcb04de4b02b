import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { NtExecutable, NtExecutableResource, Resource } from "resedit";
import { expect, test } from "vitest";
import { bundle } from "../../build/bundle.ts";
import { checkImports, importedDlls } from "../../build/dlls.ts";
import { checkSize, LIMITS, measure } from "../../build/size.ts";
import { VERSION } from "../../src/platform/version.ts";
import { describeWith } from "../support/needs.ts";
import { builtExecutable } from "../support/package.ts";
import { sandbox } from "../support/sandbox.ts";

test("the exe is within its limits", async () => {
  const { plain, zipped } = await measure(await builtExecutable("windows"));
  expect(plain).toBeLessThanOrEqual(120e6);
  expect(zipped).toBeLessThanOrEqual(60e6);
});

test("the loader, which every start compiles afresh, holds none of the sentences", async () => {
  expect((await bundle()).loader.length).toBeLessThan(15_000);
});

test("the build refuses a file above either limit", () => {
  expect(() => checkSize("a.exe", { plain: 120e6, zipped: 60e6 }, LIMITS.windows)).not.toThrow();
  expect(() => checkSize("a.exe", { plain: 120.1e6, zipped: 1 }, LIMITS.windows)).toThrow("a.exe weighs 120.1 MB");
  expect(() => checkSize("a.exe", { plain: 1, zipped: 60.1e6 }, LIMITS.windows)).toThrow("60.1 MB zipped");
});

test("the exe has an icon, a version and a manifest, and room for a signature", async () => {
  const file = readFileSync(await builtExecutable("windows"));
  // Without ignoreCert, this throws for a file that still names a signature.
  const exe = NtExecutable.from(file);
  const { entries } = NtExecutableResource.from(exe);
  const [info] = Resource.VersionInfo.fromEntries(entries);
  expect(info.getStringValues({ lang: 1033, codepage: 1200 })).toMatchObject({
    ProductName: "Deskhand",
    ProductVersion: VERSION,
  });
  const icons = Resource.IconGroupEntry.fromEntries(entries).flatMap((group) => group.getIconItemsFromEntries(entries));
  expect(icons.map((icon) => icon.width || 256)).toEqual([16, 32, 48, 64, 256]);
  const manifests = entries.filter(({ type }) => type === 24).map(({ bin }) => Buffer.from(bin).toString());
  expect(manifests).toEqual([expect.stringMatching(/asInvoker.*PerMonitorV2.*>true<\/longPathAware>/s)]);
  const ends = exe.getAllSections().map(({ info }) => info.pointerToRawData + info.sizeOfRawData);
  expect(file.length).toBe(Math.max(...ends));
});

describeWith(["binutils"], "the check of imported DLLs", () => {
  test("reads the same names as objdump", async () => {
    const exe = await builtExecutable("windows");
    const listed = execFileSync("objdump", ["-p", exe], { encoding: "utf8", maxBuffer: 1e9 });
    const names = [...listed.matchAll(/DLL Name: (.+)/g)].map(([, name]) => name.toLowerCase());
    expect(names).toContain("kernel32.dll");
    expect(importedDlls(readFileSync(exe))).toEqual(expect.arrayContaining(names));
  });

  test("fails for the Visual C++ runtime, unless that is shipped too", () => {
    const box = sandbox({
      "runtime.def": "LIBRARY VCRUNTIME140.dll\nEXPORTS\nwork=kernel32.Sleep\n",
      "addon.def": "LIBRARY addon.node\n",
    });
    const link = (...args) =>
      execFileSync("ld", ["-m", "i386pep", "--shared", "-e", "0", ...args], { cwd: box.project });
    link("-o", "VCRUNTIME140.dll", "--out-implib", "runtime.a", "runtime.def");
    link("-o", "addon.node", "-u", "__imp_work", "addon.def", "runtime.a");
    const [addon, runtime] = ["addon.node", "VCRUNTIME140.dll"].map((name) => ({
      name,
      bytes: readFileSync(box.path(name)),
    }));
    expect(() => checkImports([addon])).toThrow("addon.node imports vcruntime140.dll, which a clean Windows 10 lacks.");
    expect(() => checkImports([addon, runtime])).not.toThrow();
  });
});
