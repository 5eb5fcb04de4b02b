// A command that asks, a command that is stopped, and a server that a script starts.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { remark } from "../../gui/remark.ts";
import { Failure } from "../../platform/errors.ts";
import { ensureFolder } from "../../platform/home.ts";
import { tryLock } from "../../platform/lock.ts";
import { findShell } from "../../platform/shell.ts";
import { type Claim, NotTried, watch } from "../claim.ts";
import { helperLine } from "../helper/command.ts";
import { wineVersion } from "../machine.ts";
import { type Answer, assertHas, assertSaid, type Workshop } from "../workshop.ts";

const PROMPT = "Name?";
const REPLY = { typed: "Ada 你好", reversed: "好你 adA" };
const MEMBERS = ["first", "child", "orphan"];

export const interactiveClaim: Claim<Workshop> = {
  id: "interactive",
  name: remark("self_test.interactive"),
  async attempt({ call, config, patienceMs }) {
    // Unlike Windows, Wine does not make a pseudo console a program's input and output. Only cmd can do that for it.
    const isWine = (await wineVersion()) !== undefined;
    const shell = findShell(isWine ? "cmd.exe" : config.shell.program);
    const command = helperLine(shell, "ask", PROMPT) + (isWine ? " <CONIN$ >CONOUT$" : "");
    const started = await call("shell__run", { command, interactive: true }, shell);
    const { id } = started;
    if (id === undefined) throw new Failure("self_test.did_not_wait", { said: started.text });
    /** A call returns when the program falls silent, which a slow one does before it has said everything. */
    async function readOn(first: Answer, wanted: string): Promise<void> {
      const answers = [first];
      const said = () => answers.map(({ text }) => text).join("\n");
      const isOver = async () => {
        if (said().includes(wanted)) return true;
        const hadEnded = answers.at(-1)?.id === undefined;
        answers.push(await call("shell__output", { id }));
        return hadEnded;
      };
      await watch(patienceMs, isOver, Boolean);
      assertSaid(said(), wanted);
    }
    try {
      await readOn(started, PROMPT);
      await readOn(await call("shell__input", { id, text: REPLY.typed }), REPLY.reversed);
    } finally {
      await call("shell__stop", { id });
    }
    return isWine ? remark("self_test.interactive_passed_in_wine") : remark("self_test.interactive_passed");
  },
};

export const killClaim: Claim<Workshop> = {
  id: "kill",
  name: remark("self_test.kill"),
  async attempt(workshop) {
    const { call, config, project } = workshop;
    const shell = findShell(config.shell.program);
    const folder = mkdtempSync(join(project, "tree-"));
    const ready = MEMBERS.map((name) => join(folder, `${name}.ready`));
    // A lock goes with its holder. A process id could be that of a zombie, or be in use again.
    const isAlive = (name: string) => {
      const release = tryLock(join(folder, name));
      release?.();
      return !release;
    };
    const countAlive = () => MEMBERS.filter(isAlive).length;
    try {
      const command = helperLine(shell, "linger", folder, ...MEMBERS.toSpliced(-1, 0, "-"));
      const started = await call("shell__run", { command, background: true }, shell);
      assertHas(started);
      const hasGrown = await watch(workshop.patienceMs, () => ready.every((file) => existsSync(file)), Boolean);
      if (!hasGrown || countAlive() < MEMBERS.length) throw new Failure("self_test.tree_did_not_start");
      assertHas(await call("shell__stop", { id: started.id }));
      const alive = await watch(workshop.patienceMs, countAlive, (count) => count === 0);
      if (alive > 0) throw new Failure("self_test.survivors", { alive, count: MEMBERS.length });
    } finally {
      // A survivor takes this as its sign to go.
      for (const file of ready) rmSync(file, { force: true });
    }
    return remark("self_test.kill_passed", { count: MEMBERS.length });
  },
};

export const scriptClaim: Claim<Workshop> = {
  id: "cmd-server",
  name: remark("self_test.cmd_server"),
  async attempt({ connect, project }) {
    if (process.platform !== "win32") throw new NotTried("self_test.only_on_windows");
    const script = join(ensureFolder(join(project, "工具 tools")), "server.cmd");
    writeFileSync(script, "@%*\r\n");
    const client = await connect(({ command, args, env, cwd }) => ({
      command: script,
      args: [command, ...args],
      env,
      cwd,
    }));
    const tools = await client.listTools().finally(() => client.close());
    return remark("self_test.cmd_server_passed", { count: tools.length });
  },
};
