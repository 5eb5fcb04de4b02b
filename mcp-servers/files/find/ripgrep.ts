import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ripgrepPath } from "../../../src/platform/assets.ts";
import { Failure } from "../../../src/platform/errors.ts";

// Only its debug log tells what ripgrep ignored. Its version is pinned, and tests cover each kind of line.
const COMMON = ["--no-config", "--debug", "--hidden", "--glob=!.git", "--null"];
const SKIP_LINES = {
  ignored: /: ignoring (\.[\\/].*): Ignore\(IgnoreMatch\(Gitignore/,
  unreadable: /^rg: (\.[\\/].*?): .*\(os error \d+\)$/,
};

/** Why ripgrep did not look at a path. */
export type Skip = keyof typeof SKIP_LINES;

export interface RipgrepOptions {
  cwd: string;
  separator: "\0" | "\n";
  signal: AbortSignal;
  onSkip(path: string, why: Skip): void;
}

/** ripgrep's output, a record at a time. It is bytes, since each file has its own encoding. Leaving early stops it. */
export async function* ripgrep(
  args: string[],
  { cwd, separator, signal, onSkip }: RipgrepOptions,
): AsyncGenerator<Buffer> {
  const child = spawn(ripgrepPath(), [...COMMON, ...args], {
    cwd,
    signal,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  closed.catch(() => {}); // It is awaited below, unless the reader leaves first.
  let complaint = "";
  createInterface({ input: child.stderr }).on("line", (line) => {
    for (const [why, form] of Object.entries(SKIP_LINES)) {
      const path = form.exec(line)?.[1];
      if (path) return onSkip(join(cwd, path), why as Skip);
    }
    // A faulty line of an ignore file hides nothing, so it is no reason to fail.
    if (!/^rg: DEBUG\||: line \d+: /.test(line)) complaint = `${complaint}\n${line}`.slice(0, 2000);
  });
  try {
    let hasOutput = false;
    for await (const record of recordsOf(child.stdout, separator)) {
      hasOutput = true;
      yield record;
    }
    const [code, endedBy] = await closed;
    complaint = complaint.trim();
    if (code === 2 && /regex|not allowed/.test(complaint)) throw new Failure("files.bad_pattern", { complaint });
    // 1 is no match, and 2 also follows a file that could not be read, which `onSkip` has heard of.
    const hasFailed = code === 2 ? complaint !== "" && !hasOutput : code !== 0 && code !== 1;
    if (hasFailed) throw new Failure("files.search_failed", { cause: complaint || String(endedBy ?? code) });
  } finally {
    child.kill();
  }
}

async function* recordsOf(chunks: AsyncIterable<Buffer>, separator: string): AsyncGenerator<Buffer> {
  let begun: Buffer[] = [];
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf(separator); end >= 0; end = chunk.indexOf(separator)) {
      yield Buffer.concat([...begun, chunk.subarray(0, end)]);
      begun = [];
      chunk = chunk.subarray(end + 1);
    }
    begun.push(chunk);
  }
}
