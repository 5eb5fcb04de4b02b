import { readFileSync } from "node:fs";
import { unlessMissing } from "../../platform/errors.ts";

/** With these, llama-server logs which instructions its build uses. */
export const LOG_INSTRUCTIONS = ["--verbosity", "4"];

/** The sets that decide the speed, by llama.cpp's name and by Linux's. AVX-512 adds too little to warn about. */
const CPU_FLAGS = { AVX: "avx", AVX2: "avx2", FMA: "fma", F16C: "f16c", NEON: "asimd", DOTPROD: "asimddp" };

export interface Instructions {
  used: string[];
  /** The CPU has these, and the build leaves them idle. Only Linux tells what the CPU has. */
  unused: string[];
}

/** Reads a line such as `system_info: n_threads = 2 | CPU : SSE3 = 1 | AVX = 1 |` from llama-server's log. */
export function vectorInstructions(log: string, cpuInfo = readCpuInfo()): Instructions | undefined {
  const line = /system_info: .*/.exec(log)?.[0];
  if (!line) return undefined;
  const inCpu = /^(?:flags|Features)\s*:(.*)/m.exec(cpuInfo)?.[1]?.split(/\s+/) ?? [];
  const sets = Object.entries(CPU_FLAGS);
  const used = sets.map(([name]) => name).filter((name) => line.includes(` ${name} = 1`));
  const unused = sets.filter(([name, flag]) => inCpu.includes(flag) && !used.includes(name)).map(([name]) => name);
  return { used, unused };
}

function readCpuInfo(): string {
  return unlessMissing(() => readFileSync("/proc/cpuinfo", "utf8")) ?? "";
}
