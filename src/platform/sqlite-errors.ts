import { Failure } from "./errors.ts";

const SQLITE = { BUSY: 5, READONLY: 8, IOERR: 10, CORRUPT: 11, FULL: 13, CANTOPEN: 14, NOTADB: 26 };

/** The low byte of an extended result code is the primary one. */
function resultCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

export function isBusy(error: unknown): boolean {
  return resultCode(error) === SQLITE.BUSY;
}

/** Runs an operation on a database. SQLite's errors name no file, so those that a user can mend become failures. */
export function namingFile<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const cause = error as Error;
    switch (resultCode(error)) {
      case SQLITE.CORRUPT:
      case SQLITE.NOTADB:
        throw new Failure("platform.database_damaged", { path, cause });
      case SQLITE.READONLY:
      case SQLITE.IOERR:
      case SQLITE.FULL:
      case SQLITE.CANTOPEN:
        throw new Failure("platform.database_unusable", { path, cause });
      default:
        throw error;
    }
  }
}
