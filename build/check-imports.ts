// Checks that imports point down the layers of build/layers.ts. `npm run lint` runs it.
import { globSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { LAYERS } from "./layers.ts";

/** Tests and benchmarks may import anything. */
const CHECKED = "{src,mcp-servers,build}/**/*.{ts,tsx}";
/** The path in `from "…"`, `import "…"` and `import("…")`. A bundler would not do, as it drops imports of types. */
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*["'`](\.\.?\/[^"'`]+)["'`]/g;

/** Paths are from the project's root, with "/". */
interface Import {
  file: string;
  line: number;
  target: string;
}

const isWithin = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`);

function find(root: string, pattern: string): string[] {
  return globSync(pattern, { cwd: root })
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

function importsOf(root: string, file: string): Import[] {
  const text = readFileSync(join(root, file), "utf8");
  return [...text.matchAll(RELATIVE_IMPORT)].map((match) => ({
    file,
    line: text.slice(0, match.index).split("\n").length,
    target: posix.join(posix.dirname(file), match[1] as string),
  }));
}

function orderFault({ file, target }: Import, layers: readonly string[]): string | undefined {
  const own = layers.findIndex((layer) => isWithin(layer, file));
  const other = layers.findIndex((layer) => isWithin(layer, target));
  if (other < 0) return target.endsWith(".json") ? undefined : `${target} is in no layer of build/layers.ts.`;
  if (other >= own) return undefined;
  return `${layers[own]} may not import ${target}, because ${layers[other]} is above it in build/layers.ts.`;
}

/** A line for each fault in the project at `root`. */
export function importFaults(root: string, layers: readonly string[]): string[] {
  return find(root, CHECKED).flatMap((file) => {
    if (!layers.some((layer) => isWithin(layer, file))) return `${file}: Add its folder to build/layers.ts.`;
    return importsOf(root, file).flatMap((found) => {
      const fault = orderFault(found, layers);
      return fault ? `${file}:${found.line}: ${fault}` : [];
    });
  });
}

if (import.meta.main) {
  const faults = importFaults(join(import.meta.dirname, ".."), LAYERS);
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
}
