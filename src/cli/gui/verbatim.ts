import { EXIT } from "../../platform/errors.ts";
import { printable } from "../../platform/text.ts";

/** Like `printResult`, for text from a window or a flow's file, which must stay as it is even if it is a sentence of ours. */
export function printVerbatim({ json }: { json?: boolean }, data: unknown, text: string): number {
  console.log(json ? JSON.stringify(data) : printable(text));
  return EXIT.done;
}
