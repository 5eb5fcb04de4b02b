import { EXIT } from "../platform/errors.ts";
import { printable } from "../platform/text.ts";

/** Prints a command's result, as `data` under `--json` and else as `text`. Returns the exit code of success. */
export function printResult({ json }: { json?: boolean }, data: unknown, text: string): number {
  console.log(json ? JSON.stringify(data) : printable(text));
  return EXIT.done;
}
