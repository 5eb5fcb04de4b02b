import { execFile } from "node:child_process";
import { ripgrepPath } from "../../platform/assets.ts";
import { withSlashes } from "../../platform/paths.ts";
import { type Option, searchable } from "../dialogs.ts";
import type { Completion } from "./composer.ts";

const MAX_MATCHES = 50;
const MAX_LISTING = { maxBuffer: 4 << 20, timeout: 3000 };
const FRESH_MILLISECONDS = 10_000;

export interface Sources {
  commands(): Option<string>[];
  /** What `@` can name besides files: the same array for as long as it is unchanged. */
  resources(): Option<string>[] | undefined;
  /** Called when more has been found since the last answer. */
  changed(): void;
}

/** Completes `/command` at the start of a message, and `@file` anywhere in it. */
export function createCompleter(project: string, sources: Sources): (before: string) => Completion | undefined {
  let files: Option<string>[] = [];
  let listedAt = Number.NEGATIVE_INFINITY;
  /** The last ranking is kept, since every frame asks for it and a large project's takes a while. */
  let last: { inputs: unknown[]; options: Option<string>[] } | undefined;
  return (before) => {
    if (/^\/[^\s/]*$/.test(before)) return { start: 0, options: rank(sources.commands(), before.slice(1), false) };
    const [mention, query = ""] = /(?<![\w.@-])[@＠]([^\s@＠]*)$/.exec(before.slice(-300)) ?? [];
    if (mention === undefined) return undefined;
    if (performance.now() - listedAt > FRESH_MILLISECONDS) {
      listedAt = performance.now();
      void listFiles(project).then((paths) => {
        files = paths.map((label) => ({ label, value: mentionOf(label) }));
        sources.changed();
      });
    }
    const resources = sources.resources();
    const inputs = [query, resources, files];
    if (!last?.inputs.every((input, index) => input === inputs[index])) {
      last = { inputs, options: rank([...(resources ?? []), ...files], query.replaceAll("\\", "/"), true) };
    }
    return { start: before.length - mention.length, options: last.options };
  };
}

export function mentionOf(name: string): string {
  return /[\s,;]|[^\P{P}!-~]/u.test(name) ? `@"${name}"` : `@${name}`;
}

/** A whole name comes first, then the start of a file's name, any part of its path, and its letters in order. */
function rank(options: Option<string>[], typed: string, loosely: boolean): Option<string>[] {
  const query = searchable(typed);
  const ranks: Option<string>[][] = [[], [], [], []];
  for (const option of options) {
    const label = searchable(option.label);
    const name = label.slice(label.lastIndexOf("/") + 1);
    if (name === query || label === query) ranks[0]?.push(option);
    else if (name.startsWith(query)) ranks[1]?.push(option);
    else if (loosely && label.includes(query)) ranks[2]?.push(option);
    else if (loosely && inOrder(query, label)) ranks[3]?.push(option);
  }
  return ranks.flatMap((each) => each.slice(0, MAX_MATCHES)).slice(0, MAX_MATCHES);
}

function inOrder(letters: string, text: string): boolean {
  let at = 0;
  return [...letters].every((letter) => {
    at = text.indexOf(letter, at) + 1;
    return at > 0;
  });
}

/** The files that are not ignored, the shortest paths first. A huge folder gives as many as were listed in time. */
function listFiles(project: string): Promise<string[]> {
  const args = ["--no-config", "--files", "--hidden", "--no-require-git", "-g", "!.git", "-g", "!node_modules"];
  return new Promise<string>((resolve) => {
    execFile(ripgrepPath(), args, { cwd: project, windowsHide: true, ...MAX_LISTING }, (_, stdout) => resolve(stdout));
  }).then(
    (listing) =>
      withSlashes(listing)
        .split(/\r?\n/)
        .slice(0, -1)
        .sort((a, b) => a.length - b.length || (a < b ? -1 : 1)),
    () => [],
  );
}
