import { statSync } from "node:fs";
import { join, sep } from "node:path";
import * as z from "zod";
import { sentence } from "../../src/messages/index.ts";
import { Failure, messageOf } from "../../src/platform/errors.ts";
import { projectFolder } from "../../src/platform/home.ts";
import { absolutePath, realPath, shownPath } from "../../src/platform/paths.ts";
import { oneLine, plural } from "../../src/platform/text.ts";
import { decide } from "../../src/policy/decide.ts";
import { targetOf } from "../kit/paths.ts";
import { type CallContext, defineServer, defineTool } from "../kit/tool.ts";
import { extract } from "./extract.ts";
import { type Problem, stampOf } from "./folders.ts";
import { Library, type Shelf } from "./library.ts";
import type { Section } from "./sections.ts";
import { Store } from "./store.ts";
import { excerpt, parseQuery } from "./terms.ts";

const READ_LENGTH = 8000;
const MAX_PROBLEMS = 10;

const libraries = new Map<string, Library>();

function libraryOf({ home, project }: CallContext): Library {
  const path = join(projectFolder(home, project), "docs.sqlite");
  const library = libraries.get(path) ?? new Library(new Store(path));
  libraries.set(path, library);
  return library;
}

/** Listing a folder in the config permits reading it. A link that leads out of it needs its own permission. */
function shelfOf({ config, project, policy, mayRead }: CallContext, tool: string): Shelf {
  const folders = config.docs.folders.map((folder) => realPath(absolutePath(project, folder)));
  const prefixes = folders.map((folder) => join(folder, sep));
  const verdict = (path: string) =>
    decide({ server: "docs", tool, group: "read", subjects: [{ kind: "path", path }] }, policy).verdict;
  const hasOwnRules = config.permissions.deny.some((rule) => /^docs/i.test(rule));
  const admits = (path: string): boolean => {
    if (!prefixes.some((folder) => `${path}${sep}`.startsWith(folder))) return verdict(path) === "allow";
    return hasOwnRules ? verdict(path) !== "deny" : mayRead(path);
  };
  return { folders, admits, key: JSON.stringify([folders, config.permissions]) };
}

function place({ heading, page }: Section, number: number): string {
  return `${page === null ? heading : `page ${page}`} [section ${number}]`.trimStart();
}

function skipped(problems: Problem[], project: string): string[] {
  const lines = problems
    .slice(0, MAX_PROBLEMS)
    .map(({ path, problem }) => `Skipped ${shownPath(project, path)}: ${oneLine(problem, 200)}`);
  if (problems.length > MAX_PROBLEMS) lines.push(`… and ${problems.length - MAX_PROBLEMS} more skipped`);
  return lines;
}

const search = defineTool({
  name: "search",
  description: "Full-text search of the project's documentation. Use a few keywords, in the documents' language.",
  group: "read",
  kind: "search",
  input: z.object({ query: z.string().max(1000), limit: z.int().min(1).max(50).default(8) }),
  async run({ query: text, limit }, context) {
    const shelf = shelfOf(context, "search");
    if (shelf.folders.length === 0) throw new Failure("docs.no_folders");
    const query = parseQuery(text);
    if (query.words.length === 0) throw new Failure("docs.empty_query");
    const library = libraryOf(context);
    const { files, problems } = await library.refresh(shelf, context);
    const { hits, partial } = library.store.search(query, limit);
    // The index is shared with processes that have other rules, so it may hold files that this call may not read.
    const lines = hits
      .filter((hit) => files.has(hit.path))
      .map(
        (hit) => `${shownPath(context.project, hit.path)}: ${place(hit, hit.number)}\n  ${excerpt(hit.text, query)}`,
      );
    if (lines.length === 0) lines.push(`No matches in ${plural(files.size, "document")}.`);
    else if (partial) lines.unshift("No section has every word. These have some:");
    return [...lines, ...skipped(problems, context.project)].join("\n");
  },
});

async function sectionsAt(path: string, context: CallContext): Promise<Section[]> {
  try {
    const stored = libraryOf(context).store.sections(path, stampOf(statSync(path)));
    return stored.length > 0 ? stored : await extract(path, context);
  } catch (error) {
    const cause = error instanceof Error ? error : messageOf(error);
    throw new Failure("docs.cannot_read", { path: shownPath(context.project, path), cause });
  }
}

const read = defineTool({
  name: "read",
  description: "The text of a Markdown, text, HTML, PDF or Word file, from a section that search gave or a PDF's page.",
  group: "read",
  kind: "read",
  authorizes: true,
  input: z.object({ path: z.string().min(1), section: z.int().min(1).optional(), page: z.int().min(1).optional() }),
  async run({ path: given, section, page }, context) {
    const shelf = shelfOf(context, "read");
    const path = targetOf(given, context, shelf.folders);
    const shown = shownPath(context.project, path);
    if (shelf.admits(path)) context.markAuthorized();
    else {
      const describe = () => ({
        title: sentence("files.ask_read", { name: shown }),
        preview: path,
        format: "text" as const,
      });
      await context.authorize({ subjects: [{ kind: "path", path }], describe });
    }
    const sections = await sectionsAt(path, context);
    if (sections.length === 0) return `${shown} has no text.`;
    const first = section ?? (page ? sections.findIndex((one) => (one.page ?? 0) >= page) + 1 : 1);
    if (first < 1 || first > sections.length) {
      const lastPage = sections.at(-1)?.page ?? undefined;
      throw new Failure("docs.no_such_place", { path: shown, sections: sections.length, lastPage });
    }
    let text = "";
    for (const [index, one] of sections.slice(first - 1).entries()) {
      if (text.length + one.text.length > READ_LENGTH)
        return `${text}… continue with section ${first + index} of ${sections.length}`;
      text += `## ${place(one, first + index)}\n${one.text}\n\n`;
    }
    return text.trimEnd();
  },
});

export default defineServer({
  summary: "search documentation (Markdown, HTML, PDF, Word); look an API up before using it",
  tools: [search, read],
  close() {
    for (const library of libraries.values()) library.close();
  },
});
