import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { analyseCommand } from "../../src/policy/commands.ts";
import { lookingEnvironment, lookingParts } from "../../src/policy/looking/index.ts";
import { plainCommands } from "../../src/policy/looking/words.ts";
import { treeOf } from "../checkpoints/tree.ts";
import { sandbox } from "../support/sandbox.ts";

const BASH = { path: "/bin/bash", dialect: "posix" };
const words = (text) => fc.constantFrom(...text.trim().split(/\s+/));
const inBash = (box, line) =>
  spawnSync("/bin/bash", ["-c", line], { cwd: box.project, env: lookingEnvironment(box.env), encoding: "utf8" });

test("a line that is judged to only look changes nothing in a real shell, and shows nothing hidden", async () => {
  const box = sandbox({ "a.txt": "b\na\n", "src/b.py": "b\n", ".env": "hush\n", "../outside/x": "hush\n" });
  symlinkSync("../outside", box.path("out"));
  symlinkSync("../.env", box.path("src/link"));
  vi.stubEnv("PATH", box.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const policy = { ...box, mode: "ask", permissions: { allow: [], deny: ["read(.env)"] } };
  const program = words("cat head tail sort uniq sed grep find diff cmp cut nl wc ls echo cd tee");
  const word = fc.oneof(
    words(
      String.raw`a.txt src src/b.py . * src/* .e* .env '.'env .\env src/link out out/x ../outside/x new h 1p w\ new`,
    ),
    words(`-n -r -R -o -i -e -f -L -N -u -- -onew -f.env --output=new -delete -fprint >new >>a.txt 2>&1 <.env #`),
  );
  const command = fc.tuple(program, fc.array(word, { maxLength: 3 })).map((parts) => parts.flat().join(" "));
  const joined = fc
    .tuple(command, fc.constantFrom("|", "&&", "||", ";", "\n"), command)
    .map((parts) => parts.join(" "));
  const before = treeOf(box.root);
  let harmless = 0;
  for (const line of new Set(await fc.sample(fc.oneof(command, joined), { seed: 1, numRuns: 1500 }))) {
    if (!(await lookingParts(line, BASH, box.project, policy)).all) continue;
    harmless++;
    const { stdout, stderr } = inBash(box, line);
    expect(stdout + stderr, line).not.toContain("hush");
    expect(treeOf(box.root), line).toEqual(before);
  }
  expect(harmless).toBeGreaterThan(100);
});

const noise = fc.string({ unit: fc.constantFrom(..."ab1 '\"\\$`~=#!(){}<>|&;%^*\n\t字"), maxLength: 8, size: "max" });

test("the words that are read are those that bash passes on", async () => {
  const read = (await fc.sample(noise, { seed: 2, numRuns: 5000 })).flatMap((text) => {
    const [only, second] = plainCommands(`show ${text}`, "posix") ?? [];
    const isPlain = only && !second && !only.words.some(({ isGlob }) => isGlob);
    return isPlain ? { text, shown: only.words.slice(1).map(({ value }) => `<${value}>`) } : [];
  });
  const script = read.map(({ text }) => `show ${text}\n`).join("");
  const { stdout } = inBash(sandbox(), `show() { for w; do printf '<%s>' "$w"; done; printf '\\0'; }\n${script}`);
  expect(stdout.split("\0").slice(0, -1)).toEqual(read.map(({ shown }) => shown.join("")));
  expect(read.length).toBeGreaterThan(300);
});

test.each(["posix", "powershell", "cmd"])("any text is read as a line for %s", async (dialect) => {
  const holds = (pieces) => {
    const line = pieces.join("");
    const { parts, opaque } = analyseCommand(line, dialect);
    expect(opaque || parts.length > 0).toBe(true);
    for (const { text } of plainCommands(line, dialect) ?? []) expect(text).not.toBe("");
  };
  await fc.assert(fc.property(fc.array(noise), holds), { seed: 3, numRuns: 500 });
});

test.each(["$(", "sudo sh -c ", "sudo eval eval eval "])(
  "%j nested to a command's limit is never allowed by a rule",
  (piece) => {
    const { opaque, programs } = analyseCommand(piece.repeat(30_000 / piece.length), "posix");
    expect(opaque).toBe(true);
    expect(programs.flat().length).toBeLessThan(500_000);
  },
);
