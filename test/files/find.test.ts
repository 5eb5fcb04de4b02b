import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { selfCommand } from "../../src/platform/self.ts";
import { builtInServer } from "../support/mcp.ts";
import { workbench } from "./workbench.ts";

const project = workbench("files", []);
const search = (box, more = {}) => box.text("search", { pattern: "hit", ...more });

test.each([true, false])("an ignore file above the project hides nothing (a repository: %s)", async (isRepository) => {
  const box = project({ "../.gitignore": "*\n", "a.py": "hit", "src/b.py": "hit" });
  if (isRepository) execFileSync("git", ["init", "-q"], { cwd: box.project, env: box.env });
  expect(await search(box)).toBe("a.py:1:hit\nsrc/b.py:1:hit");
  expect(await search(box, { path: "src" })).toBe("src/b.py:1:hit");
  expect(await box.text("list", { glob: "*.py" })).toBe("a.py\nsrc/b.py");
});

test("no match names what was ignored, and a folder that ignores itself can be searched", async () => {
  const box = project({ ".gitignore": "built\n", "built/a": "hit", "venv/.gitignore": "*", "venv/lib/a": "hit" });
  expect(await search(box)).toMatch(/^No match\.\n\[Left out by \.gitignore.*: built, venv\/.gitignore, venv\/lib]$/);
  expect(await search(box, { path: "venv" })).toBe("venv/lib/a:1:hit");
});

test("a link that was not followed is named, unless its target was covered", async () => {
  const box = project({ "common/a.py": "hit", "service/b.py": "hit too" });
  symlinkSync("../common", box.path("service/common"));
  symlinkSync("../common/a.py", box.path("service/c.py"));
  expect(await search(box, { path: "service" })).toMatch(/too\n\[Links .*: service\/c.py, service\/common]$/);
  expect(await search(box, { path: "service/common" })).toBe("common/a.py:1:hit");
  expect(await search(box)).toBe("common/a.py:1:hit\nservice/b.py:1:hit too");
  expect(await box.text("list", { glob: "*.py" })).toBe("common/a.py\nservice/b.py\nservice/c.py");
});

test.each([
  ["app/(shop)/**/*.tsx", "app/(shop)/[...id]/page.tsx"],
  ["**/[...id]/*", "app/(shop)/[...id]/page.tsx"],
  ["app/", "app/(shop)/[...id]/page.tsx"],
  ["./notes/*.{md,txt}", "notes/a.md"],
  ["[a-b].md", "notes/a.md"],
  ["!*.{tsx,txt}", "notes/a.md"],
  ["PROJECT/notes/*.md", "notes/a.md"],
  ["PROJECT/notes/a.md", "notes/a.md"],
  ["../project/**/*.md", "notes/a.md"],
  ["caf\u00e9*", "cafe\u0301.txt"],
])("the glob %s finds its file", async (given, file) => {
  const box = project({ "app/(shop)/[...id]/page.tsx": "hit", "notes/a.md": "hit", "cafe\u0301.txt": "hit" });
  const glob = given.replace("PROJECT", box.project);
  expect(await box.text("list", { glob })).toBe(file);
  expect(await search(box, { glob })).toBe(`${file}:1:hit`);
});

test("a glob that leaves the project asks, and one that fits no file says so", async () => {
  const box = project({ "../outside/a": "hit", "a.js": "hit" });
  expect(await search(box, { glob: box.path("../outside/*") })).toMatch(/needs approval/);
  expect(await search(box, { glob: "*.py,*.js" })).toBe("No file matches the glob *.py,*.js.");
});

test("a match far along a line is shown with the text around it", async () => {
  const box = project({ a: `${"键值".repeat(50_000)}hit=4817${"x".repeat(900)}` });
  expect(await search(box)).toMatch(/^a:1:\[…](键值){50}hit=4817x{192}\[…]$/);
});

test("a file with a NUL is named in a folder, and searched when it is named", async () => {
  const box = project({ a: 'x = "\0"\nhit\n', wide: Buffer.from("hit", "utf16le"), "new\nline": "hit" });
  expect(await search(box)).toMatch(/^new\nline:1:hit\n\[Binary files that match.*: a]$/);
  expect(await search(box, { path: "a" })).toBe("a:2:hit");
  expect(await search(box, { path: "wide" })).toMatch(/UTF-16 without a BOM/);
});

test("legacy text is searched in files.encoding, and UTF-8 is not misread as that", async () => {
  const files = { old: Buffer.from("café au lait", "latin1"), fresh: "thé" };
  const box = project(files, { files: { encoding: "windows-1252" } });
  for (const pattern of ["café", "caf. au"]) expect(await search(box, { pattern })).toBe("old:1:café au lait");
  expect(await search(box, { pattern: "Ã" })).toBe("No match.");
});

test("a pipe is named, and never opened", async () => {
  const box = project({ a: "hit" });
  execFileSync("mkfifo", [box.path("pipe")]);
  expect(await search(box)).toMatch(/^a:1:hit\n\[Pipes.*: pipe]$/);
  expect(await box.text("list", {})).toBe("a (3 B)\npipe (a pipe or a device)");
  expect(await search(box, { path: "pipe" })).toMatch(/a device or a pipe/);
});

test("a file that cannot be read is named", async () => {
  const box = project({ locked: "hit" });
  chmodSync(box.path("locked"), 0);
  const self = selfCommand([]);
  // Root reads any file, unless it gives up that right.
  const limited = {
    command: "setpriv",
    args: ["--bounding-set=-dac_override,-dac_read_search", self.command, ...self.args],
  };
  const server = await builtInServer(box, "files", { command: process.getuid() === 0 ? limited : self });
  expect((await server.call("search", { pattern: "hit" })).text).toBe("No match.\n[Could not be read: locked]");
});

test("what the rules hide is counted, the same whether or not it matches", async () => {
  const box = project({ ".env": "hit" }, { permissions: { deny: ["read(.env)"] } });
  for (const pattern of ["hit", "miss"]) {
    expect(await search(box, { pattern })).toBe("No match.\n[1 file left out by the permission rules.]");
  }
  expect(await box.text("list", {})).toMatch(/rules hide all/);
});
