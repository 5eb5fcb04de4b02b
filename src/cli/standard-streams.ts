// Makes sure that a command whose output was lost does not exit as if it had succeeded.
import { fstatSync, writeFileSync } from "node:fs";

/** A reader such as `head` may close its pipe early, which is no fault of ours. */
const READER_LEFT = ["EPIPE", "ECONNRESET", "EOF"];

let writeError: Error | undefined;

export function watchOutput(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (!READER_LEFT.includes(error.code ?? "")) writeError ??= error;
    });
  }
  if (!isOutputAFile()) return;
  // Node's stream for a file ignores a short write, which is how a disk that fills up cuts the output off.
  process.stdout._write = (chunk, _encoding, done) => {
    try {
      writeFileSync(1, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

function isOutputAFile(): boolean {
  try {
    return fstatSync(1).isFile();
  } catch {
    // A console that was opened only for writing, as by cmd's >CONOUT$, cannot be asked.
    return false;
  }
}

/** A command is over when it returns, whatever timers or sockets are left. Its output is flushed first. */
export async function exitAfterOutput(code: number): Promise<void> {
  await flush();
  if (!writeError) process.exit(code);
  const { Failure } = await import("../platform/errors.ts");
  const { tell } = await import("../messages/telling.ts");
  const failure = new Failure("cli.cannot_write_output", { reason: writeError });
  process.stderr.write(`${tell(failure.message, "stderr")}\n`);
  await flush();
  process.exit(code || failure.exitCode);
}

async function flush(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write("", resolve));
  }
  // A stream reports a failed write only after the current tick.
  await new Promise((resolve) => setImmediate(resolve));
}
