// Each claim about commands and files is tried on the real servers, with a faulty shell or a faulty tool.
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { configSchema } from "../../src/config/schema.ts";
import { findShell } from "../../src/platform/shell.ts";
import { shellClaims } from "../../src/self-test/claims/shell.ts";
import { workshopClaims } from "../../src/self-test/index.ts";
import { knownShells } from "../../src/self-test/shells.ts";
import { openWorkshop } from "../../src/self-test/workshop.ts";
import { outcomeOf, SHORT_PATIENCE_MS } from "./support.ts";

const scratch = mkdtempSync(join(tmpdir(), "deskhand-"));
const workshop = openWorkshop(scratch, configSchema.parse({}));
const claims = workshopClaims();

afterAll(async () => {
  await workshop[Symbol.asyncDispose]();
  rmSync(scratch, { recursive: true, force: true });
});

/** A real program that passes for a shell. Its script gets the command line as $2. */
function faultyShell(name, script) {
  const path = join(scratch, name);
  writeFileSync(path, `#!/bin/bash\n${script}\n`);
  chmodSync(path, 0o755);
  return path;
}

/** `fault` stands in for one tool, and is given the real one. */
function tryWith(id, faultyTool, fault) {
  const call = (tool, args, shell) => {
    const real = (changed = args) => workshop.call(tool, changed, shell);
    return tool === faultyTool ? fault(args, real) : real();
  };
  return outcomeOf(claims, id, { ...workshop, call });
}

const claimsSuccess = async () => ({ text: "Done.", isError: false });

test.each([
  ["output", "drops errors", 'eval "$(echo "$2" | sed "s/exec 2>&1;//")" 2>/dev/null', "text_missing"],
  ["output", "drops a failing command's output", 'said=$(eval "$2") && echo "$said"', "text_missing"],
  ["encoding", "drops all but ASCII", "eval \"$2\" | LC_ALL=C tr -d '\\200-\\377'", "text_missing"],
  ["encoding", "drops what is not UTF-8", 'eval "$2" | iconv -c -f utf-8 -t utf-8; true', "text_missing"],
  ["exit", "makes every failure 1", '(eval "$2") || exit 1', "wrong_exit_code"],
  ["exit", "fails a command for writing to stderr", '[[ $2 == *"2>&1" ]] && exit 1; eval "$2"', "wrong_exit_code"],
])("the %s line fails for a shell that %s", async (line, what, script, code) => {
  const shell = findShell(faultyShell(what.replace(/\W/g, "-"), script));
  const ofShell = shellClaims({ id: "faulty", name: "faulty", shell });
  expect(await outcomeOf(ofShell, `shell.faulty.${line}`, workshop)).toBe(`failed: ${code}`);
});

test("a configured shell is tried too, and one that is missing says so", async () => {
  const own = faultyShell("own", 'eval "$2"');
  expect(knownShells(own).at(-1)).toMatchObject({ id: "configured", name: "own", shell: { path: own } });
  const otherBash = faultyShell("bash", 'eval "$2"');
  expect(knownShells(otherBash).map(({ id }) => id)).toEqual(["bash", "sh", "pwsh"]);
  expect(knownShells(otherBash)[0].shell.path).toBe(otherBash);
  const missing = workshopClaims("no-such-shell");
  expect(await outcomeOf(missing, "shell.configured", workshop)).toBe("failed: platform.no_shell");
});

test("the interactive command fails without a terminal, or if Chinese does not reach it", async () => {
  const onPipes = (args, real) => real({ ...args, interactive: false });
  expect(await tryWith("interactive", "shell__run", onPipes)).toBe("failed: did_not_wait");
  const mangled = (args, real) => real({ ...args, text: args.text.replace(/[^ -~]/g, "?") });
  expect(await tryWith("interactive", "shell__input", mangled)).toBe("failed: text_missing");
});

test("killing fails if an orphan has left the tree", async () => {
  // A new session, whose leader's parent exits, is out of anybody's reach.
  const place = { ...workshop };
  place.call = async (tool, args, shell) => {
    if (tool === "shell__run")
      return workshop.call(tool, { ...args, command: `(setsid ${args.command} &); sleep 60` }, shell);
    place.patienceMs = SHORT_PATIENCE_MS;
    return workshop.call(tool, args, shell);
  };
  expect(await outcomeOf(claims, "kill", place)).toBe("failed: survivors");
});

test("the paths fail if a long one is cut, or a Chinese one is mangled", async () => {
  const cut = (args, real) => real({ ...args, path: args.path.slice(0, 200) });
  expect(await tryWith("path.long", "files__write", cut)).toBe("failed: file_missing");
  const mangled = (args, real) => real({ ...args, path: Buffer.from(args.path).toString("latin1") });
  expect(await tryWith("path.chinese", "files__search", mangled)).toBe("failed: call_failed");
});

test("the held file fails if the edit is refused, or only said to be made", async () => {
  const refused = async () => ({ text: "EPERM: operation not permitted, rename", isError: true });
  expect(await tryWith("held-file", "files__edit", refused)).toBe("failed: call_failed");
  expect(await tryWith("held-file", "files__edit", claimsSuccess)).toBe("failed: file_differs");
});
