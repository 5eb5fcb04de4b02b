import { readFileSync } from "node:fs";
import { processesOf } from "../test/support/processes.ts";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const spread = (times) => `${median(times).toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)}`;

/** The processor time of this process's children that have ended, and of theirs. Other work on the machine barely moves it. */
export function childrenCpuSeconds() {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

/** The sum over a sandbox's processes of one field of /proc/PID/status. */
export function megabytesOf(box, field) {
  const pattern = new RegExp(`${field}:\\s+(\\d+)`);
  const bytes = ({ pid }) => 1024 * Number(pattern.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  return Math.round(processesOf(box).reduce((sum, found) => sum + bytes(found), 0) / 1e6);
}

/** The sum of the peak resident sets of a sandbox's processes. */
export const peakMegabytes = (box) => megabytesOf(box, "VmHWM");
