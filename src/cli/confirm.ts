import { createInterface } from "node:readline/promises";
import { yesOrNo } from "../platform/answers.ts";

interface Asking {
  output?: NodeJS.WriteStream;
  signal?: AbortSignal;
  /** Called on Ctrl+C. */
  onInterrupt?(): void;
  /** What Enter alone answers. */
  byDefault?: boolean;
}

/** Asks a question in the terminal. Any other word than yes, and an abort, count as no. */
export async function confirm(
  question: string,
  { output = process.stderr, signal, onInterrupt, byDefault = false }: Asking,
): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output });
  if (onInterrupt) terminal.on("SIGINT", onInterrupt);
  const answer = await terminal.question(`${question} ${byDefault ? "[Y/n]" : "[y/N]"} `, { signal }).catch(() => "no");
  terminal.close();
  return answer.trim() === "" ? byDefault : yesOrNo(answer) === true;
}
