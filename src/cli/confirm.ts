import { createInterface } from "node:readline/promises";

interface Asking {
  output?: NodeJS.WriteStream;
  signal?: AbortSignal;
  /** Called on Ctrl+C. */
  onInterrupt?(): void;
}

/** Asks a question in the terminal. Anything but a yes, and an abort, count as no. */
export async function confirm(
  question: string,
  { output = process.stderr, signal, onInterrupt }: Asking,
): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output });
  if (onInterrupt) terminal.on("SIGINT", onInterrupt);
  const answer = await terminal.question(`${question} [y/N] `, { signal }).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
