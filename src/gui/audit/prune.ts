// Keeps the audit folders within `gui.auditMegabytes`.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../platform/errors.ts";

/** Pruning goes this far under the limit, so that it is not needed again at the next action. */
const PRUNED_SHARE = 0.8;

/** Removes the oldest pictures, and only then the oldest runs. Returns the bytes that remain. */
export function prune(oldestFirst: string[], current: string, limit: number): number {
  const runs = oldestFirst.map((folder) => ({ folder, files: filesIn(folder) }));
  let used = runs.flatMap(({ files }) => files).reduce((sum, { size }) => sum + size, 0);
  if (used <= limit) return used;
  const pictures = runs.flatMap(({ files }) => files.filter(({ isPicture }) => isPicture));
  const rest = runs
    .filter(({ folder }) => folder !== current)
    .map(({ folder, files }) => ({ path: folder, size: files.reduce((n, f) => n + (f.isPicture ? 0 : f.size), 0) }));
  for (const { path, size } of [...pictures, ...rest]) {
    if (used <= limit * PRUNED_SHARE) break;
    rmSync(path, { recursive: true, force: true });
    used -= size;
  }
  return used;
}

function filesIn(folder: string): { path: string; size: number; isPicture: boolean }[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).sort().map((name) => {
    const path = join(folder, name);
    return { path, size: statSync(path, { throwIfNoEntry: false })?.size ?? 0, isPicture: name.startsWith("picture-") };
  });
}
