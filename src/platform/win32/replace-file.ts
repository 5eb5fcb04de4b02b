import { toNamespacedPath } from "node:path";
import { kernel32 } from "./api.ts";

const ReplaceFile = kernel32(
  "BOOL ReplaceFileW(LPCWSTR old, LPCWSTR next, LPCWSTR backup, DWORD flags, void *, void *)",
);
const GetFileAttributes = kernel32("DWORD GetFileAttributesW(LPCWSTR)");
const SetFileAttributes = kernel32("BOOL SetFileAttributesW(LPCWSTR, DWORD)");

const FILE_ATTRIBUTE = { HIDDEN: 0x2, SYSTEM: 0x4, NOT_CONTENT_INDEXED: 0x2000 };
const INVALID_FILE_ATTRIBUTES = 0xffffffff;

/** Hides the draft if the target is hidden, and the like. These are not among what ReplaceFile promises to keep. */
export function copyAttributes(target: string, draft: string): void {
  const [old = 0, own = 0]: number[] = [target, draft].map((path) => GetFileAttributes(toNamespacedPath(path)));
  const kept = old & (FILE_ATTRIBUTE.HIDDEN | FILE_ATTRIBUTE.SYSTEM | FILE_ATTRIBUTE.NOT_CONTENT_INDEXED);
  if (kept && ![old, own].includes(INVALID_FILE_ATTRIBUTES)) SetFileAttributes(toNamespacedPath(draft), own | kept);
}

/** Returns whether it worked. Without a backup's name, one kind of failure would leave no original. */
export function replaceFile(target: string, draft: string, backup: string): boolean {
  return ReplaceFile(...[target, draft, backup].map(toNamespacedPath), 0, null, null) !== 0;
}
