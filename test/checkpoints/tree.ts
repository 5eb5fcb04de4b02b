import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** All that is below a folder: each file's mode and bytes, and each link's target. */
export function treeOf(folder, prefix = "") {
  return Object.fromEntries(
    readdirSync(folder).flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isDirectory()) return [[prefix + name, "folder"], ...Object.entries(treeOf(path, `${prefix}${name}/`))];
      return [
        [prefix + name, stats.isFile() ? `${stats.mode} ${readFileSync(path, "hex")}` : `link ${readlinkSync(path)}`],
      ];
    }),
  );
}
