import { existsSync, statSync } from "node:fs";
import type { Setup } from "../../config/load.ts";
import { absolutePath, shownPath } from "../../platform/paths.ts";
import { readText } from "../../platform/text.ts";

import { isNotText, pathsIn } from "./request.ts";

const GENERATED = /(^|\/)(__pycache__|node_modules|\.pytest_cache|\.venv)\//;
/** A model is shown all of a file this short, and a server can hold a reply to its lines. */
const SHORT_FILE_BYTES = 8000;

/** A call that Deskhand makes in the model's place, under the same rules. It gives nothing where that fails or is not allowed. */
export type OwnCall = (tool: string, args: Record<string, unknown>) => Promise<string | undefined>;

/** The project's files, and which of them the model has seen during this turn. */
export class ProjectView {
  /** The size of each file, by its path in the project. */
  sizes = new Map<string, number>();
  readonly opened = new Set<string>();
  readonly #created = new Set<string>();
  readonly #setup: Setup;

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  /** Lists the files through the tools, so the rules hold. */
  async list(look: OwnCall): Promise<void> {
    const lines = (await look("files__list", { glob: "**" }))?.split("\n") ?? [];
    const files = lines.filter((path) => !GENERATED.test(path) && this.#sizeOf(path) !== undefined);
    this.sizes = new Map(files.map((path) => [path, this.#sizeOf(path) ?? 0]));
  }

  pathOf(given: string): string {
    const { project } = this.#setup;
    return shownPath(project, absolutePath(project, given));
  }

  /** Whether the file or folder is older than the model's first change to it. Ask before that change. */
  wasThere(path: string): boolean {
    if (!existsSync(absolutePath(this.#setup.project, path))) this.#created.add(path);
    return !this.#created.has(path);
  }

  /** The project's text files, and any other file that the request names. */
  worthReading(request: string): string[] {
    const named = pathsIn(request).filter((path) => this.#sizeOf(path) !== undefined);
    return [...[...this.sizes.keys()].filter((path) => !isNotText(path)), ...named.map((path) => this.pathOf(path))];
  }

  see(given: string): void {
    this.opened.add(this.pathOf(given));
  }

  /** What the short files that the model has seen hold now. */
  seenTexts(): Map<string, string> {
    const { project, config } = this.#setup;
    const short = [...this.opened].filter((path) => (this.#sizeOf(path) ?? Infinity) <= SHORT_FILE_BYTES);
    return new Map(short.map((path) => [path, readText(absolutePath(project, path), config.files.encoding)]));
  }

  #sizeOf(path: string): number | undefined {
    try {
      const stats = statSync(absolutePath(this.#setup.project, path));
      return stats.isFile() ? stats.size : undefined;
    } catch {
      // A listing also has lines that are no paths, and a command may have removed the file.
      return undefined;
    }
  }
}
