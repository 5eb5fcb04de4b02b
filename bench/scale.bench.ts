// The packaged binary at a usual size and at ten times that, with a scripted model that answers at once.
// Time runs from the first request to the last. Memory is the sum of each process's peak resident set.
import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { call, startModel } from "../test/support/model.ts";
import { builtExecutable } from "../test/support/package.ts";
import { openSandbox } from "../test/support/sandbox.ts";
import { childrenCpuSeconds, peakMegabytes } from "./figures.ts";
import { AGENT_JOBS, COMMAND_JOBS } from "./inputs.ts";

const LINE = "2026-01-01 12:00:00 INFO 请求完成 in 12 ms, status 200, path /a/b\n";
const LINES_A_MB = Math.round(1e6 / Buffer.byteLength(LINE));

/** Each job prepares a project of its size, and gives its calls, each with text that the result must hold. */
const JOBS = {
  "steps in one session": {
    sizes: [200, 2000],
    prepare(box, steps) {
      box.write("notes", Array.from({ length: steps + 20 }, (_, n) => `note ${n + 1} ${LINE}`).join(""));
      return Array.from({ length: steps }, (_, n) => [
        "files__read",
        { path: "notes", offset: n + 1, limit: 20 },
        `note ${n + 1} `,
      ]);
    },
  },
  "files, listed and searched": {
    sizes: [20_000, 200_000],
    prepare(box, files) {
      for (let n = 0; n < files; n++) box.write(`src/${n % 2000}/file${n}.c`, `int value${n} = ${n};\n`);
      const last = `file${files - 1}.c`;
      return [
        ["files__list", { glob: last }, last],
        ["files__search", { pattern: `value${files - 1}\\b` }, last],
        ["files__search", { pattern: "int" }, "Narrow"],
        ["files__search", { pattern: "int", glob: last }, last],
      ];
    },
  },
  "MB of log, read to the end and searched": {
    sizes: [100, 1000],
    prepare(box, megabytes) {
      for (let n = 0; n < megabytes; n++) appendFileSync(box.path("app.log"), LINE.repeat(LINES_A_MB));
      appendFileSync(box.path("app.log"), "FATAL at the end\n");
      return [
        ["files__read", { path: "app.log", limit: 5 }, "INFO"],
        ["files__read", { path: "app.log", offset: megabytes * LINES_A_MB }, "FATAL"],
        ["files__search", { pattern: "FATAL" }, "at the end"],
      ];
    },
  },
  "MB printed by a command": {
    sizes: [100, 1000],
    prepare: (_, megabytes) => [
      ["shell__run", { command: `yes | head -c ${megabytes}000000; echo end` }, "end\n[Exit code 0"],
    ],
  },
  ...AGENT_JOBS,
};

async function measure(job, size, command) {
  const box = openSandbox();
  const calls = await job.prepare(box, size);
  const cpuBefore = childrenCpuSeconds();
  let [made, started, figures] = [0, 0, undefined];
  const model = await startModel(({ request, last }) => {
    model.requests.length = 0;
    if (!request.tools) return "A summary.";
    // On a busy machine, a pause in an interactive command's output looks like a prompt.
    if (/Running with id 1|Still running/.test(last)) {
      return { calls: [{ ...call("shell__output", { id: 1 }).calls[0], id: randomUUID() }] };
    }
    if (made > 0 && !last.includes(calls[made - 1][2])) throw new Error(`a wrong result: ${last.slice(-300)}`);
    started ||= performance.now();
    if (made < calls.length) return { calls: [{ ...call(...calls[made]).calls[0], id: `call_${made++}` }] };
    figures = `${((performance.now() - started) / 1000).toFixed(2)} s, ${peakMegabytes(box)} MB`;
    return "done";
  });
  const { code, stderr } = await box.run(["run", "go", ...model.flags, "--allow", "execute", "--max-steps", "9999"], {
    command,
  });
  model.close();
  box.remove();
  if (code !== 0) throw new Error(stderr.slice(-1000));
  return `${figures}, ${(childrenCpuSeconds() - cpuBefore).toFixed(2)} s of CPU`;
}

/** Time is that of the whole command, and memory the peak of its first process. */
async function measureCommand(job, size, command) {
  const box = openSandbox();
  const replies = [];
  const model = await startModel(() => {
    model.requests.length = 0;
    return replies.shift() ?? "done";
  });
  const work = await job.prepare(box, size, (reply) => {
    replies.push(reply);
    return box.run(["run", "go", ...model.flags, "--allow", "execute"], { command });
  });
  let kilobytes = 0;
  const start = (args, options) => {
    const running = box.start(args, { ...options, command });
    const look = setInterval(() => {
      kilobytes = Number(
        /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${running.child.pid}/status`, "utf8"))?.[1] ?? kilobytes,
      );
    }, 5);
    running.child.on("exit", () => clearInterval(look));
    return running;
  };
  const [started, cpuBefore] = [performance.now(), childrenCpuSeconds()];
  const { code, stdout, stderr } = await work(start, model.flags);
  const [seconds, cpu] = [(performance.now() - started) / 1000, childrenCpuSeconds() - cpuBefore];
  model.close();
  box.remove();
  if (code !== 0) throw new Error((stdout + stderr).slice(-1000));
  return `${seconds.toFixed(2)} s, ${Math.round(kilobytes * 1.024e-3)} MB, ${cpu.toFixed(2)} s of CPU`;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { executable: { type: "string" } } });
const command = { command: values.executable ?? (await builtExecutable("linux")), args: [] };
for (const [name, job] of Object.entries({ ...JOBS, ...COMMAND_JOBS })) {
  if (positionals.length > 0 && !positionals.some((part) => name.includes(part))) continue;
  const figuresOf = name in JOBS ? measure : measureCommand;
  for (const size of job.sizes) console.log(`${size} ${name}: ${await figuresOf(job, size, command)}`);
}
