import { EXIT } from "../../platform/errors.ts";
import { printable } from "../../platform/text.ts";
import type { JobListener } from "../../runs/execute.ts";
import { printNote } from "../print.ts";
import { FOR_LOG, FOR_STDERR, progressPrinter, type Voice } from "../progress.ts";

type Lines = Pick<JobListener, "onEvent" | "say">;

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
 * shown, where stderr is itself a stored log.
 */
export function stderrListener(signal: AbortSignal, onShown?: (text: string) => void): JobListener {
  const voice = onShown ? FOR_LOG : FOR_STDERR;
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
    onEvent: progressPrinter(onShown ? { write } : process.stderr, voice),
    ofWorker(number) {
      return byLine(voice, (line) => {
        console.error(`[${number}] ${line}`);
        onShown?.(line);
      });
    },
  };
}

/** Shows a job of the pool on stderr, and hands the same lines in English to the pool's log. */
export function shownAndLogged(onLogged: (line: string) => void): Lines {
  const both = [byLine(FOR_LOG, onLogged), byLine(FOR_STDERR, (line) => console.error(`  ${line}`))];
  return {
    say(line) {
      for (const { say } of both) say(line);
    },
    onEvent(event) {
      for (const { onEvent } of both) onEvent(event);
    },
  };
}

/** Hands on whole lines only, so that those of several sources do not run into each other. Empty ones are dropped. */
function byLine(voice: Voice, onLine: (line: string) => void): Lines {
  let unfinished = "";
  const write = (text: string): void => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line) onLine(line);
  };
  return { say: (line) => write(`\n${printable(voice.tell(line))}\n`), onEvent: progressPrinter({ write }, voice) };
}
