// What a checkpoint leaves out: what .gitignore names, and folders that tools make and can make again.

import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isDraft } from "../platform/drafts.ts";
import { unlessMissing } from "../platform/errors.ts";
import { readText } from "../platform/text.ts";
import { hashOf } from "./state.ts";

export const IGNORE_FILE = ".gitignore";
const ALWAYS = /^(\.(git|hg|svn|venv|tox|\w+_cache)|node_modules|__pycache__)$/;

export const isMadeByTools = (name: string): boolean => ALWAYS.test(name) || isDraft(name);

/** The rules of one folder and of those above it. Paths are from the project, and a folder's ends in a slash. */
export class IgnoreRules {
  /** Changes whenever the rules do. */
  readonly key: string;
  readonly #parent: IgnoreRules | undefined;
  readonly #folder: string;
  readonly #text: string;
  #matcher: Ignore | undefined;

  constructor(text: string, folder = "", parent?: IgnoreRules) {
    this.key = hashOf(`${parent?.key}\0${text}`).slice(0, 16);
    this.#parent = parent;
    this.#folder = folder;
    this.#text = text;
  }

  static ofProject(project: string): IgnoreRules {
    return new IgnoreRules(unlessMissing(() => readText(join(project, ".git/info/exclude"))) ?? "");
  }

  leavesOut(folder: string, name: string, isFolder: boolean): boolean {
    return isMadeByTools(name) || this.#names(folder + name + (isFolder ? "/" : ""));
  }

  #names(path: string): boolean {
    this.#matcher ??= ignore({ ignorecase: process.platform === "win32", allowRelativePaths: true }).add(this.#text);
    const { ignored, unignored } = this.#text ? this.#matcher.test(path.slice(this.#folder.length)) : {};
    return ignored || (!unignored && this.#parent !== undefined && this.#parent.#names(path));
  }
}
