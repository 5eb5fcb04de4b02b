// `deskhand doctor --self-test`: prints each line as it comes, and writes the page.

import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Setup } from "../config/load.ts";
import { onStderr, tell } from "../messages/telling.ts";
import { writeAtomic } from "../platform/atomic.ts";
import { EXIT, Failure, UsageError, unlessMissing } from "../platform/errors.ts";
import { printable } from "../platform/text.ts";
import type { Line } from "./claim.ts";
import { selfTest } from "./index.ts";
import { describeMachine } from "./machine.ts";
import { reportAsPage } from "./page.ts";
import { redactor } from "./redact.ts";
import { exitCodeOf, lineAsText, reportAsJson, summaryOf } from "./report.ts";

export interface SelfTestOptions {
  json?: boolean;
  out?: string;
}

/** Returns the exit code. */
export async function runSelfTest(setup: Setup, { json, out }: SelfTestOptions): Promise<number> {
  const path = out === undefined ? undefined : pagePath(out);
  console.error(onStderr("self_test.starting"));
  const signal = interruption();
  const redact = redactor(setup);
  const started = new Date();
  const lines: Line[] = [];
  try {
    for await (const raw of selfTest(setup, signal)) {
      const line = { ...raw, name: redact(raw.name), reason: redact(raw.reason) };
      lines.push(line);
      if (!json) console.log(lineAsText(line));
    }
  } catch (error) {
    if (signal.aborted) return EXIT.stopped;
    throw error;
  }
  const report = { machine: await describeMachine(), started, ms: Date.now() - started.getTime(), lines };
  console.log(json ? reportAsJson(report) : `\n${tell(summaryOf(report), "stdout")}`);
  if (path) {
    try {
      writeAtomic(path, reportAsPage(report));
    } catch (cause) {
      throw new Failure("self_test.page_not_written", { path, cause: cause as Error });
    }
    console.error(printable(onStderr("self_test.page_written", { path })));
  }
  return exitCodeOf(report);
}

/** A mistake in the path is told at once, and not after the whole test. */
function pagePath(given: string): string {
  const path = resolve(given);
  const isFolder = (one: string) => unlessMissing(() => statSync(one))?.isDirectory();
  if (isFolder(path) || !isFolder(dirname(path))) throw new UsageError("self_test.bad_out", { path });
  return path;
}

/** Aborts at Ctrl+C, so that keys are let go and the scratch folder is removed. A second one ends the process. */
function interruption(): AbortSignal {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
  return interrupt.signal;
}
