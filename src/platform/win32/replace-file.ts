import { toNamespacedPath } from "node:path";
import { kernel32 } from "./api.ts";

const ReplaceFile = kernel32(
  "BOOL ReplaceFileW(LPCWSTR old, LPCWSTR next, LPCWSTR backup, DWORD flags, void *, void *)",
);

/** Returns whether it worked. Without a backup's name, one kind of failure would leave no original. */
export function replaceFile(target: string, draft: string, backup: string): boolean {
  return ReplaceFile(...[target, draft, backup].map(toNamespacedPath), 0, null, null) !== 0;
}
