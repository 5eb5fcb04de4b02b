// A small model renames a name where it is defined, and takes the job for done.
import type { Situation } from "./choices.ts";
import { filesNamedIn, renamingIn } from "./request.ts";

/** The lines that a renaming has yet to reach, in the files that the request is about. */
export function linesWithOldName({ request, seen, files, isProtected }: Situation): string[] {
  const { from } = renamingIn(request) ?? {};
  if (!from) return [];
  const named = filesNamedIn(request, files);
  // In a string, a path or an import, the word may mean something else.
  const uses = (line: string): boolean =>
    new RegExp(`(?<![\\w/]|from )${from}\\b`).test(line.replace(/(["']).*?\1/g, ""));
  return [...seen]
    .filter(([file]) => !isProtected(file) && (named.length === 0 || named.includes(file)))
    .flatMap(([file, text]) =>
      text
        .split("\n")
        .filter(uses)
        .map((line) => `${file}: ${line.trim()}`),
    );
}
