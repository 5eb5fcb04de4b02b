// Runs the command that the arguments name, and turns whatever it throws into a message and an exit code.
import { settleLanguage } from "../config/language.ts";
import { tell } from "../messages/telling.ts";
import { explainError } from "../platform/error-log.ts";
import { EXIT, Failure } from "../platform/errors.ts";
import { SECTIONS, SESSION } from "./commands.ts";
import { dispatch, findEntry } from "./dispatch.ts";

export async function start(args: string[]): Promise<number> {
  // Node prints an error that nothing caught, and exits. This keeps it for when the terminal is gone.
  process.on("uncaughtExceptionMonitor", (error) => console.error(tell(explainError(error), "stderr")));
  const [first = "", ...rest] = args;
  const entry = findEntry(SECTIONS.flat(), first);
  if (!entry?.forProgram || rest.includes("--help")) await settleLanguage(args, entry);
  const isPrompt = entry?.beginsPrompts && rest.some((word) => !word.startsWith("-"));
  if (entry && entry !== SESSION && !isPrompt) return dispatch(entry, rest).catch(report);
  const code = await dispatch(SESSION, args).catch(report);
  // A window that a double click opened would close on the error before anyone could read it.
  if (code === EXIT.failed || code === EXIT.usage) await (await import("./double-click.ts")).holdErrorOnScreen();
  return code;
}

async function report(error: unknown): Promise<number> {
  const { printable } = await import("../platform/text.ts");
  const message = tell(explainError(error), "stderr");
  console.error(printable(process.env.DESKHAND_DEBUG && error instanceof Error ? String(error.stack) : message));
  return error instanceof Failure ? error.exitCode : EXIT.failed;
}
