// The terminal's part in a run or a recording: Ctrl+C, and questions.

import type { Caller } from "../../gui/types.ts";
import { t, tell } from "../../messages/telling.ts";
import { EXIT, Failure } from "../../platform/errors.ts";
import { printable } from "../../platform/text.ts";
import { confirm } from "../confirm.ts";

/** The first Ctrl+C aborts `signal`, and the second ends the process. `ask` is missing where nobody can answer. */
export function attend(): Pick<Caller, "signal" | "ask"> {
  const interrupt = new AbortController();
  const stop = (): void =>
    interrupt.signal.aborted ? process.exit(EXIT.stopped) : interrupt.abort(new Failure("cli.stopped"));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  const ask: Caller["ask"] = async ({ title, preview }, signal) => {
    console.error(printable(`${tell(title)}\n\n${tell(preview).replace(/^(?=.)/gm, "  ")}\n`));
    return { action: (await confirm(t("flows.go_ahead"), { signal, onInterrupt: stop })) ? "accept" : "decline" };
  };
  return { signal: interrupt.signal, ask: process.stdin.isTTY && process.stderr.isTTY ? ask : undefined };
}
