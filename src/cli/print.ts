import { onStderr, tell } from "../messages/telling.ts";
import { EXIT } from "../platform/errors.ts";
import { printable } from "../platform/text.ts";

/** Prints a command's result, as `data` under `--json` and else as `text`. Returns the exit code of success. */
export function printResult({ json }: { json?: boolean }, data: unknown, text: string): number {
  if (json) console.log(JSON.stringify(data));
  else print(text);
  return EXIT.done;
}

/** Prints on stdout. The catalogue's sentences in the text are told in that stream's language. */
export function print(text: string): void {
  console.log(printable(tell(text, "stdout")));
}

/** The same on stderr, for progress and remarks. */
export function printNote(text: string): void {
  console.error(printable(tell(text, "stderr")));
}

export function printWarning(text: string): void {
  console.error(printable(onStderr("cli.warning", { reason: text })));
}
