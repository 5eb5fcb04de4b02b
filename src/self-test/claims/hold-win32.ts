// Holds a file open as Windows programs do. Node itself always lets others write, rename and delete.
import { Failure } from "../../platform/errors.ts";
import { CloseHandle, GetLastError, kernel32 } from "../../platform/win32/api.ts";

const CreateFile = kernel32(
  "HANDLE CreateFileW(LPCWSTR, DWORD access, DWORD share, void *, DWORD how, DWORD flags, HANDLE)",
);

const GENERIC_READ = 0x80000000;
const FILE_SHARE = { READ: 1, WRITE: 2 };
const OPEN_EXISTING = 3;
const INVALID_HANDLE_VALUE = -1;

/** As a program does that follows a log. */
export const holdAgainstRenaming = (path: string): Disposable => hold(path, FILE_SHARE.READ | FILE_SHARE.WRITE);

/** As Excel does with a workbook. */
export const holdAgainstWriting = (path: string): Disposable => hold(path, FILE_SHARE.READ);

function hold(path: string, share: number): Disposable {
  const handle = CreateFile(path, GENERIC_READ, share, null, OPEN_EXISTING, 0, 0);
  if (handle === INVALID_HANDLE_VALUE) throw new Failure("self_test.cannot_hold", { error: GetLastError() });
  return { [Symbol.dispose]: () => void CloseHandle(handle) };
}
