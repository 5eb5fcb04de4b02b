import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { call, scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { protectedServer } from "../support/oauth.ts";
import { builtExecutable } from "../support/package.ts";
import { openTerminal } from "../support/terminal.ts";
import { openWine, type Wine } from "../support/wine.ts";
import { ALLOW, binaries, EDITED, job, NOTES, processesWith } from "./job.ts";

describeWith(["wine64", "binutils"], "deskhand.exe under Wine", () => {
  let wine: Wine;
  let program: string;
  beforeAll(async () => {
    wine = await openWine();
    program = join(wine.root, "中文 目录/代理 deskhand.exe");
    cpSync(wine.exe, program);
  });
  afterAll(() => wine?.close());

  async function run(script, options = {}, flags = []) {
    const model = await scriptedModel(script);
    const result = await wine.run(["run", ...model.flags, ...ALLOW, ...flags, "做吧"], { program, ...options });
    expect(result.code, result.stderr).toBe(0);
    return { ...result, model };
  }

  test("reads, edits, searches and runs a command through its child servers", async () => {
    writeFileSync(join(wine.project, "说明 notes.txt"), NOTES);
    const { stdout, model } = await run(job("echo made> made.txt && echo ran"));
    const [read, , found, ran] = model.results();
    expect(stdout.trim()).toBe("完成");
    expect(read).toContain("旧的 text");
    expect(found).toContain("新的 text");
    expect(ran).toContain("ran");
    expect(readFileSync(join(wine.project, "made.txt"), "utf8")).toContain("made");
    expect(readFileSync(join(wine.project, "说明 notes.txt"), "utf8")).toBe(EDITED);
    await expect.poll(() => processesWith("代理 deskhand.exe")).toEqual([]);
  });

  test("a sign-in is kept encrypted, and opens in the next process", async () => {
    const server = await protectedServer();
    const config = join(wine.root, "sign-in.yaml");
    writeFileSync(config, JSON.stringify({ mcpServers: { wiki: server.url } }));
    const flags = ["--config", wine.path(config)];
    const login = wine.spawn(["mcp", "login", "wiki", "--no-browser", ...flags], { program });
    let printed = "";
    login.stderr.on("data", (text) => {
      printed += text;
    });
    // Under Wine, a read of a Unix pipe keeps the process from ending.
    login.stdin.end();
    const exit = once(login, "exit");
    await expect.poll(() => printed).toContain("paste it here");
    await fetch(/^http\S+/m.exec(printed)[0]);
    expect((await exit)[0], printed).toBe(0);
    const { signIns } = JSON.parse(readFileSync(join(wine.home, "credentials.json"), "utf8"));
    const [{ dpapi }] = Object.values(signIns);
    expect(Buffer.from(dpapi, "base64").toString("latin1")).not.toContain(server.issued[0]);
    expect((await wine.run(["mcp", "call", "wiki", "whoami", ...flags], { program })).stdout).toContain("whoami ran");
  });

  test("a command that only looks needs no rule, one on a terminal takes input, and undo covers it", async () => {
    writeFileSync(join(wine.project, "seen.txt"), "looked\r\n");
    const looking = await scriptedModel([call("shell__run", { command: "type seen.txt" }), "ok"]);
    await wine.run(["run", ...looking.flags, "look"], { program });
    expect(looking.results()[0]).toBe("looked\n[Exit code 0.]");
    const { model } = await run([
      // Unlike Windows, Wine 8 does not make a pseudo console the child's input and output by itself.
      call("shell__run", { command: "cmd <CONIN$ >CONOUT$", interactive: true }),
      call("shell__input", { id: "1", text: "echo typed> typed.txt & echo %OS%" }),
      call("shell__input", { id: "1", text: "exit 3" }),
      "ok",
    ]);
    expect(model.results().join("\n")).toMatch(/with id 1.*Windows_NT.*Exit code 3/s);
    expect((await wine.run(["undo"], { program })).stdout).toContain("typed.txt: removed");
  });

  test("starts a server that is a .cmd file", async () => {
    const script = join(wine.root, "中文 目录/my server.cmd");
    symlinkSync(program, join(wine.root, "中文 目录/d.exe"));
    writeFileSync(script, '@"%~dp0d.exe" serve %*\r\n');
    writeFileSync(join(wine.project, "plain.txt"), "through cmd\n");
    const config = join(wine.root, "cmd.yaml");
    writeFileSync(config, JSON.stringify({ mcpServers: { batch: { command: wine.path(script), args: ["files"] } } }));
    const { model } = await run([call("batch__read", { path: "plain.txt" }), "ok"], {}, [
      "--config",
      wine.path(config),
    ]);
    expect(model.results()[0]).toContain("through cmd");
  });

  test("a command that times out leaves no process, not even an orphaned one", async () => {
    const pings = () => processesWith("-n 7777");
    // A process that forks is listed twice for an instant, so the highest count may be more than two.
    const counts = new Set();
    const watcher = setInterval(() => counts.add(pings().filter((line) => !/cmd/i.test(line)).length), 50);
    const ping = "ping -n 7777 127.0.0.1";
    const { model } = await run([
      call("shell__run", { command: `cmd /c start /b ${ping} & ${ping}`, timeout: 5 }),
      // Asked while the agent and its shell server still run.
      async () => {
        await expect.poll(pings).toEqual([]);
        return "ok";
      },
    ]).finally(() => clearInterval(watcher));
    expect(counts).toContain(2);
    expect(model.results()[0]).toMatch(/timed out/i);
  });

  /** Not through links: Wine's profile has some that lead out of the prefix. */
  const filesOfUsers = () =>
    execFileSync("find", [join(wine.prefix, "drive_c/users"), "-type", "f"], { encoding: "utf8" })
      .split("\n")
      .sort();

  test("on a stick, all state stays there and survives a new drive letter", async () => {
    const [first, second] = [join(wine.root, "U盘 1"), join(wine.root, "U盘 2")];
    for (const folder of ["deskhand-data", "我的 项目"]) mkdirSync(join(first, folder), { recursive: true });
    cpSync(wine.exe, join(first, "deskhand.exe"));
    const plugIn = (letter, stick) => {
      symlinkSync(stick, join(wine.prefix, `dosdevices/${letter}:`));
      return { program: `${letter}:\\deskhand.exe`, cwd: join(stick, "我的 项目"), env: { DESKHAND_HOME: undefined } };
    };
    const before = filesOfUsers();
    await run([call("files__write", { path: "new.txt", content: "x" }), "first answer"], plugIn("s", first));

    rmSync(join(wine.prefix, "dosdevices/s:"));
    await expect.poll(() => processesWith(":\\deskhand.exe")).toEqual([]);
    renameSync(first, second);
    const moved = plugIn("t", second);
    const { model } = await run(["second answer"], moved, ["--continue"]);
    expect(JSON.stringify(model.requests[0].messages)).toContain("first answer");
    expect(existsSync(join(second, "我的 项目/new.txt"))).toBe(true);
    expect(await wine.run(["undo"], moved)).toMatchObject({ code: 0 });
    expect(existsSync(join(second, "我的 项目/new.txt"))).toBe(false);
    expect(filesOfUsers()).toEqual(before);
  });

  test("the folder build does the job and unpacks nothing", async () => {
    writeFileSync(join(wine.project, "说明 notes.txt"), NOTES);
    const profile = join(wine.prefix, "drive_c/users");
    const local = join(profile, "elsewhere");
    const env = { DESKHAND_HOME: wine.path(join(local, "home")) };
    const before = binaries(filesOfUsers());
    const { model } = await run(job("echo ran"), { program: await builtExecutable("windows-folder"), env });
    expect(model.results().slice(2)).toEqual([expect.stringContaining("新的 text"), expect.stringContaining("ran")]);
    expect(binaries(filesOfUsers())).toEqual(before);
  });

  /** Alone in a console, as Explorer starts it. */
  function doubleClick(args) {
    const { command, args: line, env } = wine.command([], { program });
    const box = { root: wine.root, project: dirname(program), env };
    const terminal = openTerminal(box, args, { command: { command, args: line } });
    onTestFinished(terminal.close);
    return terminal;
  }

  test("double-clicked, it asks for a folder, and keeps an error on screen until a key is pressed", async () => {
    mkdirSync(join(wine.root, "坏 的"));
    writeFileSync(join(wine.root, "坏 的/agent.config.yaml"), "model:\n  nmae: x\n");
    const terminal = doubleClick([]);
    await terminal.sees("Folder:");
    terminal.press("nowhere\r");
    await terminal.sees("is not a folder");
    terminal.press(`"${wine.path(join(wine.root, "坏 的"))}"\r`);
    await terminal.sees(/nmae.*Press any key/s);
    expect(terminal.child.exitCode).toBe(null);
    terminal.press("x");
    expect(await terminal.exited).toBe(2);
  });

  test("a folder dropped on it is the session's project", async () => {
    writeFileSync(join(wine.project, "dropped.txt"), "in the project\n");
    const model = await scriptedModel([call("files__read", { path: "dropped.txt" }), "ok"]);
    doubleClick([wine.path(wine.project), "Read it.", ...model.flags]);
    await expect.poll(() => model.requests, { timeout: 90_000 }).toHaveLength(2);
    expect(model.results()[0]).toContain("in the project");
  });
});
