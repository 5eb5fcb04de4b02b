import picomatch from "picomatch/posix.js";

/**
 * A test of paths with forward slashes. Web routers name folders `(shop)` and `[id]`, so a glob also matches with its
 * brackets taken as text. An accent matches whether it is composed or, as from a Mac, decomposed.
 */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const readings = globs.flatMap((glob) => [glob, glob.replace(/(?<!\\)[()[\]]/g, "\\$&")]);
  const options = { dot: true, nocase: process.platform === "win32" };
  const matches = picomatch([...new Set(readings.map((glob) => glob.normalize()))], options);
  return (path) => matches(path.normalize());
}

/** Parts a glob into the folders that it starts with, whose names may hold brackets, and the rest. */
export function splitGlob(glob: string): { fixed: string; rest: string } {
  const segments = glob.split("/");
  const wild = segments.findIndex((segment) => /[*?{]/.test(segment));
  if (wild < 0) return { fixed: glob, rest: "" };
  return { fixed: segments.slice(0, wild).join("/") + (wild > 0 ? "/" : ""), rest: segments.slice(wild).join("/") };
}
