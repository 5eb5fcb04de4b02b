import { tell } from "../../messages/telling.ts";
import { EXIT } from "../../platform/errors.ts";
import { printable } from "../../platform/text.ts";
import type { JobListener } from "../../runs/execute.ts";
import { printNote } from "../print.ts";
import { progressPrinter } from "../progress.ts";

/** Aborts at the first Ctrl+C. The second ends the process. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => (stop.signal.aborted ? process.exit(EXIT.stopped) : stop.abort()));
  }
  return stop.signal;
}

/**
 * Shows unattended work on stderr. Each line of a parallel worker begins with its number. `onShown` gets all that is
 * shown, for a log.
 */
export function stderrListener(signal: AbortSignal, onShown?: (text: string) => void): JobListener {
  const write = (text: string): void => {
    process.stderr.write(text);
    onShown?.(text);
  };
  return {
    signal,
    say(line) {
      printNote(line);
      onShown?.(line);
    },
    onEvent: progressPrinter(onShown ? { write } : process.stderr),
    ofWorker(number) {
      const { say, onEvent } = byLine((line) => {
        console.error(`[${number}] ${line}`);
        onShown?.(line);
      });
      return { onEvent, say: (line) => say(tell(line, "stderr")) };
    },
  };
}

/** Hands on whole lines only, so that those of several sources do not run into each other. Empty ones are dropped. */
export function byLine(onLine: (line: string) => void): Pick<JobListener, "onEvent" | "say"> {
  let unfinished = "";
  const write = (text: string): void => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line) onLine(line);
  };
  return { say: (line) => write(`\n${printable(line)}\n`), onEvent: progressPrinter({ write }) };
}
