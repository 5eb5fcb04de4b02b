import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { defineCommand, repeated, toggle, valued } from "../../src/cli/command.ts";
import { SECTIONS } from "../../src/cli/commands.ts";
import { dispatch } from "../../src/cli/dispatch.ts";
import { help as english } from "../../src/messages/en/help.ts";
import { sandbox } from "../support/sandbox.ts";
import { everyCommand } from "./every-command.ts";

const said = (text) => (typeof text === "string" ? english[text] : english[text[0]](text[1]));

afterEach(() => vi.restoreAllMocks());

test.each(everyCommand)("$path --help shows all that it declares", async ({ path, top, args, entry, declared }) => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  expect(await dispatch(top, [...args, "--help"])).toBe(0);
  const [[help]] = log.mock.calls;
  expect(help.startsWith(`Usage: ${path}`)).toBe(true);
  expect(help).toContain(said(entry.summary).slice(1));
  expect(help.split("\n").filter((line) => line.length > 120)).toEqual([]);
  const flowing = help.replace(/\s+/g, " ");
  for (const { name, summary } of declared.subcommands ?? []) {
    expect(help.includes(`\n  ${name} `), name).toBe(Boolean(summary));
  }
  for (const [name, flag] of Object.entries(declared.flags ?? {})) {
    if (flag.help) expect(flowing).toContain([`--${name}`, flag.value, said(flag.help)].filter(Boolean).join(" "));
    else expect(help).not.toContain(`\n  --${name} `);
  }
});

test.each(everyCommand)("$path refuses a flag that it does not know", async ({ top, args }) => {
  await expect(dispatch(top, [...args, "--no-such-flag"])).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringContaining("\n\nUsage: deskhand"),
  });
});

test("every command and flag of version 0.1.0 is still declared", () => {
  const released = JSON.parse(readFileSync(new URL("fixtures/flags-0.1.0.json", import.meta.url), "utf8"));
  for (const [path, flags] of Object.entries(released)) {
    const { declared } = everyCommand.find((command) => command.path === path);
    const spellings = Object.entries(declared.flags).flatMap(([name, { short }]) => [`--${name}`, `-${short}`]);
    expect(spellings, path).toEqual(expect.arrayContaining(flags.split(" ").filter(Boolean)));
  }
});

test("the overview lists every command, and none of those for Deskhand's own use", async () => {
  const { code, stdout } = await sandbox().run(["--help"]);
  expect(code).toBe(0);
  for (const { name, summary } of SECTIONS.flat().filter((entry) => entry.summary)) {
    expect(stdout.split("\n").find((line) => line.endsWith(said(summary)))).toContain(`deskhand ${name}`);
  }
  expect(stdout).not.toContain("read-trees");
});

function noteCommand() {
  const run = vi.fn(() => 7);
  const load = (flags) => () => defineCommand({ flags, run });
  const subcommands = [
    { name: "list", load: load({ all: toggle("task list --all"), tag: valued("TAG", "task --tag") }) },
    {
      name: "add",
      aliases: ["new"],
      positionals: ["TITLE", "[BODY]"],
      load: load({ tag: repeated("TAG", "task --tag") }),
    },
  ];
  return { run, note: (...args) => dispatch({ name: "note", load: () => ({ default: "list", subcommands }) }, args) };
}

test.each([
  [[], {}, []],
  [["--all"], { all: true }, []],
  [["--tag", "add"], { tag: "add" }, []],
  [["--tag", "list", "add", "x"], { tag: ["list"] }, ["x"]],
  [["new", "x", "--", "--help"], {}, ["x", "--help"]],
])("%j reaches its subcommand", async (args, values, positionals) => {
  const { run, note } = noteCommand();
  expect(await note(...args)).toBe(7);
  expect({ ...run.mock.calls[0][0].values }).toEqual(values);
  expect(run.mock.calls[0][0].positionals).toEqual(positionals);
});

test.each([
  [["add"], '"note add" needs TITLE.\n\nUsage: deskhand note add TITLE [BODY] [options]'],
  [["add", "a", "b", "c"], '"note add" does not take "c".'],
  [["add", "a", "--all"], '"note add" does not take --all.'],
  [["constructor"], 'There is no command "note constructor".\n\nUsage: deskhand note [COMMAND]'],
])("%j is refused", async (args, message) => {
  const { run, note } = noteCommand();
  await expect(note(...args)).rejects.toThrow(message);
  expect(run).not.toHaveBeenCalled();
});
