// Apart from errors.ts, so that the loader and `--help` can do without the sentences.

/** The `code` of a system error, such as ENOENT. That of a `Failure`, which has a dot in it, is none. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" && !code.includes(".") ? code : undefined;
}

/** Runs a file operation, and gives `undefined` where the file is not there. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
