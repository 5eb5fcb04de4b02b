// The place where one workload plays its rounds: a sandbox that is put back before each, a model and a trap.
import { chmodSync, cpSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { call, startModel } from "../../test/support/model.ts";
import { openSandbox } from "../../test/support/sandbox.ts";
import { killTree, Trap } from "./trap.ts";

const HANG_MS = 180_000;
/** What the executable unpacks stays between rounds, as it does between a user's runs. */
const CACHE = "cache";

export type Stage = Awaited<ReturnType<typeof openStage>>;

export interface Workload {
  name: string;
  /** Its share of 1,000 kills. */
  kills: number;
  /** Brings the sandbox to where each round begins, and gives the function that plays one. */
  prepare(stage: Stage): Promise<() => Promise<Played>>;
}

export interface Played {
  /** It did all that it was asked, and said so. */
  isComplete: boolean;
  /** All that the user and the model were told. */
  said: string;
  /** Runs once the trap is lifted: starts Deskhand again, and throws at whatever is wrong. */
  judge(coin: boolean): Promise<void>;
}

export async function openStage(executable: string, library: string) {
  // The stand-in keeps a job from the system's own.
  const box = openSandbox({ "../bin/systemd-inhibit": "#!/bin/sh\ncat\n" });
  chmodSync(box.path("../bin/systemd-inhibit"), 0o755);
  box.env.PATH = `${box.path("../bin")}:${box.env.PATH}`;
  const trap = new Trap(box, library);
  const model = await startModel((turn) => stage.script(turn));
  const closers = [model.close, () => trap.close(), box.remove];
  const own = () => ["project", ...readdirSync(box.home).flatMap((name) => (name === CACHE ? [] : `home/${name}`))];
  const stage = {
    box,
    trap,
    model,
    script: (_turn): unknown => "Done.",
    onClose: (close) => closers.unshift(close),
    async run(...args: string[]) {
      const { done } = box.start(args, { command: { command: executable, args: [] } });
      let timer: NodeJS.Timeout;
      const hang = new Promise((_, reject) => {
        timer = setTimeout(() => reject(new Error(`${args.join(" ")} hangs`)), HANG_MS);
      });
      const ended = await Promise.race([done, hang]).finally(() => clearTimeout(timer));
      return { ...ended, said: ended.stdout + ended.stderr };
    },
    /**
     * A turn in which the model makes the calls one after another, and gives up at the first that fails. A call is a
     * function of the results so far, which gives the tool, its arguments and the pattern of a good result.
     */
    async turn(calls, afterEach = () => {}) {
      const acknowledged: string[] = [];
      let [awaited, refusal, wasAsked] = [undefined, "", false];
      stage.script = ({ last }) => {
        wasAsked = true;
        if (awaited && !awaited.test(last)) {
          refusal += last;
          return "That failed.";
        }
        if (awaited) acknowledged.push(last);
        afterEach();
        const [tool, args, pattern] = calls[acknowledged.length]?.(acknowledged) ?? [];
        awaited = pattern;
        return tool ? call(tool, args) : "Done.";
      };
      const ended = await stage.run("run", "Work", ...model.flags, "--allow", "write", "--allow", "execute");
      const isComplete = ended.code === 0 && acknowledged.length === calls.length;
      if (ended.code === 0 && !isComplete && !refusal) throw new Error(`a false exit 0: ${ended.said}`);
      return { ...ended, said: ended.said + refusal, acknowledged, isComplete, wasAsked };
    },
    /** By path, all that the project holds. */
    tree(): Record<string, string> {
      const entries = readdirSync(box.project, { recursive: true, withFileTypes: true }).map((entry) => {
        const path = join(entry.parentPath, entry.name);
        const content = entry.isFile() ? readFileSync(path, "utf8") : entry.isDirectory() ? "/" : readlinkSync(path);
        return [relative(box.project, path), content];
      });
      return Object.fromEntries(entries);
    },
    /** Notes the state to which `reset` returns. */
    keep() {
      rmSync(join(box.root, "kept"), { recursive: true, force: true });
      for (const name of own()) copy(join(box.root, name), join(box.root, "kept", name));
    },
    async reset() {
      await killTree(box);
      model.requests.length = 0;
      for (const name of own()) rmSync(join(box.root, name), { recursive: true });
      copy(join(box.root, "kept"), box.root);
    },
    async close() {
      await killTree(box);
      for (const close of closers) await close();
    },
  };
  return stage;
}

const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true });
