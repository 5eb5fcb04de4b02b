import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { plural } from "../../../src/messages/words.ts";
import { Failure } from "../../../src/platform/errors.ts";
import { repositoryTop } from "../../../src/platform/git.ts";
import { absolutePath, isInside, shownPath, withSlashes } from "../../../src/platform/paths.ts";
import { globMatcher, splitGlob } from "../../../src/policy/glob.ts";
import { resolveGiven } from "../../kit/paths.ts";
import type { CallContext } from "../../kit/tool.ts";
import { authorizeRead, existing, locate } from "../locate.ts";
import { ripgrep, type Skip } from "./ripgrep.ts";

const MAX_NAMED = 8;

/** `special` is a pipe, a socket or a device. */
type PassedOver = Skip | "binary" | "link" | "special";

export interface AreaArguments {
  path?: string;
  glob?: string;
}

/** Checks the arguments of list or search, and gets leave to read there. */
export async function openArea(args: AreaArguments, context: CallContext): Promise<Area> {
  const { path, glob } = withRelativeGlob(args, context.project);
  const place = locate(path, context);
  await authorizeRead(place, context);
  const stats = existing(place, context);
  if (!stats.isDirectory() && !stats.isFile()) throw new Failure("files.not_a_file", { name: place.name });
  return new Area(place.path, stats.isFile(), glob, context);
}

/** A glob that starts outside the folder, as an absolute one does, brings its own folder. */
function withRelativeGlob({ path = ".", glob = "" }: AreaArguments, project: string): { path: string; glob: string } {
  const given = withSlashes(glob);
  if (!isAbsolute(given) && !/^(~|\.\.)\//.test(given)) return { path, glob: given };
  const { fixed, rest } = splitGlob(given);
  return { path: absolutePath(absolutePath(project, path), fixed), glob: rest && `./${rest}` };
}

/** A glob with no slash matches in every folder, one that ends in a slash matches all below, and `!` negates. */
function globTest(glob: string): (paths: string[]) => boolean {
  if (/^!(?!\()./.test(glob)) {
    const excluded = globTest(glob.slice(1));
    return (paths) => !excluded(paths);
  }
  const whole = glob.endsWith("/") ? `${glob}**` : glob;
  const matches = globMatcher([whole.includes("/") ? whole : `**/${whole}`]);
  return (paths) => paths.some(matches);
}

/** The files that one list or search covers, and a record of those that it passed over. */
export class Area {
  readonly folder: string;
  /** The one file that was named, if any. */
  readonly file: string | undefined;
  readonly glob: string;
  readonly #context: CallContext;
  readonly #fits: (file: string) => boolean;
  readonly #skipped = new Map<string, PassedOver>();
  #ignoreFlags: string[];
  #hasFoundLinks = false;

  constructor(path: string, isFile: boolean, glob: string, context: CallContext) {
    this.folder = isFile ? dirname(path) : path;
    this.file = isFile ? path : undefined;
    this.glob = glob;
    this.#context = context;
    // Applied here, because a glob given to ripgrep overrides .gitignore.
    const test = glob ? globTest(glob) : undefined;
    const bases = glob.startsWith("./") ? [this.folder] : [this.folder, context.project];
    this.#fits = (file) => test?.(bases.map((base) => withSlashes(relative(base, file)))) ?? true;
    // In a repository ripgrep does as git does. Elsewhere a .gitignore counts too, but not one above the project.
    const outsideRepository = ["--no-require-git", ...(this.folder === context.project ? ["--no-ignore-parent"] : [])];
    this.#ignoreFlags = repositoryTop(this.folder) ? [] : outsideRepository;
  }

  /** Whether a file that ripgrep named may be shown. */
  admits(file: string): boolean {
    return this.#fits(file) && this.#context.mayRead(file);
  }

  skip(path: string, why: PassedOver): void {
    this.#skipped.set(path, why);
  }

  ripgrep(args: string[], separator: "\0" | "\n"): AsyncGenerator<Buffer> {
    const target = this.file ? `./${basename(this.file)}` : ".";
    const onSkip = (path: string, why: Skip): void => this.skip(path, why);
    const options = { cwd: this.folder, separator, signal: this.#context.signal, onSkip };
    return ripgrep([...this.#ignoreFlags, ...args, "--", target], options);
  }

  /** Each file that is not ignored, whether or not it is admitted. */
  async *files(): AsyncGenerator<string> {
    for await (const record of this.ripgrep(["--files"], "\0")) yield join(this.folder, record.toString());
  }

  /** The links to files that were passed over, and that are admitted. */
  async fileLinks(): Promise<string[]> {
    await this.#findLinks();
    return this.#skippedAs("link").filter((link) => this.#fits(link) && this.#follow(link)?.isFolder === false);
  }

  /**
   * The lines that `find` gives, and then what was passed over. Where there are none, it tells "looked and found
   * nothing" from "did not look".
   */
  async report(find: () => Promise<string[]>, limit: number, none: string): Promise<string> {
    const lines = await find();
    if (lines.length > limit) {
      return `${lines.slice(0, limit).join("\n")}\n[Only ${limit} are shown. Narrow the path or the glob.]`;
    }
    await this.#findLinks();
    if (lines.length > 0) return [...lines, ...this.#notes(lines)].join("\n");
    const { all, fitting, hidden } = await this.#count();
    // A folder whose every file is ignored was named in order to see those files.
    if (all === 0 && this.#skippedAs("ignored").length > 0) {
      this.#ignoreFlags = ["--no-ignore"];
      this.#skipped.clear();
      this.#hasFoundLinks = false;
      return this.report(find, limit, none);
    }
    const noFile = this.glob ? `No file matches the glob ${this.glob}.` : "No match: there is no file to look at.";
    const rules = hidden > 0 ? [`[${plural(hidden, "file")} left out by the permission rules.]`] : [];
    return [fitting > 0 ? none : noFile, ...this.#notes(lines), ...rules].join("\n");
  }

  /** ripgrep leaves out links and pipes without a word. This goes through the folders that it went through. */
  async #findLinks(): Promise<void> {
    if (this.file || this.#hasFoundLinks) return;
    this.#hasFoundLinks = true;
    const folders = [this.folder];
    for (const folder of folders) {
      this.#context.signal.throwIfAborted();
      for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
        if (entry.isFile() || entry.name === ".git") continue;
        const path = join(folder, entry.name);
        if (this.#skipped.has(path)) continue;
        if (entry.isDirectory()) folders.push(path);
        else this.skip(path, entry.isSymbolicLink() ? "link" : "special");
      }
    }
  }

  async #count(): Promise<{ all: number; fitting: number; hidden: number }> {
    const count = { all: 0, fitting: 0, hidden: 0 };
    for await (const file of this.files()) {
      count.all++;
      if (!this.#fits(file)) continue;
      count.fitting++;
      if (!this.#context.mayRead(file)) count.hidden++;
    }
    return count;
  }

  #notes(lines: string[]): string[] {
    const shown = (path: string): string => shownPath(this.#context.project, path);
    const note = (lead: string, paths: string[]): string[] => {
      const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : "";
      return paths.length > 0 ? [`[${lead}: ${paths.slice(0, MAX_NAMED).map(shown).join(", ")}${more}]`] : [];
    };
    const links = this.#skippedAs("link").filter((link) => {
      const target = this.#follow(link);
      if (!target || lines.includes(shown(link)) || (!target.isFolder && !this.#fits(link))) return false;
      // What lies inside the folder was covered under its own name.
      return lines.length === 0 || !isInside(this.folder, target.path);
    });
    const mayFit = (path: string): boolean => this.#fits(path) || this.#follow(path)?.isFolder !== false;
    const ignored = lines.length === 0 ? this.#skippedAs("ignored").filter(mayFit) : [];
    return [
      ...note("Binary files that match; give one as path to see its lines", this.#skippedAs("binary")),
      ...note("Links that were not followed; give one as path to look there", links),
      ...note("Could not be read", this.#skippedAs("unreadable").filter(mayFit)),
      ...note("Pipes and devices, which are not read", this.#skippedAs("special").filter(this.#fits)),
      ...note("Left out by .gitignore or .ignore; give one as path to look there", ignored),
    ];
  }

  #skippedAs(kind: PassedOver): string[] {
    const paths = [...this.#skipped].flatMap(([path, why]) => (why === kind ? path : []));
    return paths.filter(this.#context.mayRead).sort();
  }

  /** Nothing for a link that is broken, or that leads to something hidden. */
  #follow(link: string): { path: string; isFolder: boolean } | undefined {
    try {
      const path = resolveGiven(link, [this.#context.project]);
      return this.#context.mayRead(path) ? { path, isFolder: statSync(path).isDirectory() } : undefined;
    } catch {
      return undefined;
    }
  }
}
