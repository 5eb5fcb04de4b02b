// `npm run lint` checks two rules here. Imports point down the layers of build/layers.ts, and from outside a folder
// that has a README.md, only the files that it lists may be imported.
import { existsSync, globSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { LAYERS } from "./layers.ts";

/** Tests and benchmarks may import anything. */
const CHECKED = "{src,mcp-servers,build}/**";
/** The path in `from "…"`, `import "…"` and `import("…")`. A bundler would not do, as it drops imports of types. */
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*["'`](\.\.?\/[^"'`]+)["'`]/g;
/** The start of a line such as "- `a.ts`, `sub/b.ts`: what they are for". */
const LISTED_FILES = /^- (`[^`\s]+\.tsx?`(, )?)+/gm;

/** Paths are from the project's root, with "/". */
interface Import {
  file: string;
  line: number;
  target: string;
}

/** By folder, the files that its README.md lists. */
type Surfaces = Map<string, string[]>;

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

function readSurfaces(root: string): Surfaces {
  const surfaces: Surfaces = new Map();
  for (const readme of find(root, `${CHECKED}/README.md`)) {
    const folder = posix.dirname(readme);
    const lines = readFileSync(join(root, readme), "utf8").match(LISTED_FILES) ?? [];
    const names = lines.flatMap((line) => line.match(/[^`, ]+\.tsx?/g) ?? []);
    surfaces.set(
      folder,
      names.map((name) => posix.join(folder, name)),
    );
  }
  return surfaces;
}

/** The README.md nearest to the imported file decides, so a subfolder can state a surface of its own. */
function surfaceFault({ file, target }: Import, surfaces: Surfaces): string | undefined {
  for (let folder = posix.dirname(target); !isWithin(folder, file) && folder !== "."; folder = posix.dirname(folder)) {
    const listed = surfaces.get(folder);
    if (listed)
      return listed.includes(target) ? undefined : `${target} is private: ${folder}/README.md does not list it.`;
  }
  return undefined;
}

function readmeFaults(root: string, layers: readonly string[], surfaces: Surfaces): string[] {
  const unstated = layers.filter((layer) => !layer.endsWith(".ts") && !surfaces.has(layer));
  const gone = [...surfaces].flatMap(([folder, listed]) =>
    listed
      .filter((path) => !existsSync(join(root, path)))
      .map((path) => `${folder}/README.md: It lists ${path}, which does not exist.`),
  );
  return [
    ...unstated.map((layer) => `${layer}: Add a README.md that lists the files that others may import.`),
    ...gone,
  ];
}

/** A line for each fault in the project at `root`. */
export function importFaults(root: string, layers: readonly string[]): string[] {
  const surfaces = readSurfaces(root);
  const faults = find(root, `${CHECKED}/*.{ts,tsx}`).flatMap((file) => {
    if (!layers.some((layer) => isWithin(layer, file))) return `${file}: Add its folder to build/layers.ts.`;
    return importsOf(root, file).flatMap((found) => {
      const fault = orderFault(found, layers) ?? surfaceFault(found, surfaces);
      return fault ? `${file}:${found.line}: ${fault}` : [];
    });
  });
  return [...readmeFaults(root, layers, surfaces), ...faults];
}

if (import.meta.main) {
  const faults = importFaults(join(import.meta.dirname, ".."), LAYERS);
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
}
