import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { Failure } from "../../src/platform/errors.ts";
import { readText } from "../../src/platform/text.ts";
import { type Section, sectionsOf, type Watcher } from "./sections.ts";

interface Format {
  endings: string[];
  megabytes: number;
  read(path: string, watcher: Watcher): Promise<Section[]>;
}

function textOf(path: string): string {
  const text = readText(path);
  if (text.includes("\0")) throw new Failure("docs.binary");
  return text.replace(/\r\n?/g, "\n");
}

const FORMATS: Format[] = [
  {
    endings: [".md", ".markdown", ".mdx"],
    megabytes: 20,
    read: async (path) => sectionsOf((await import("./formats/markdown.ts")).markdownBlocks(textOf(path))),
  },
  {
    endings: [".txt", ".text", ".rst", ".adoc"],
    megabytes: 20,
    read: async (path) => sectionsOf([{ text: textOf(path) }]),
  },
  {
    endings: [".html", ".htm", ".xhtml"],
    megabytes: 20,
    read: async (path) => sectionsOf((await import("./formats/html.ts")).htmlBlocks(textOf(path))),
  },
  {
    // An old .doc is listed so that it is named as skipped, with what to do.
    endings: [".docx", ".doc"],
    megabytes: 200,
    read: async (path) => sectionsOf((await import("./formats/word.ts")).wordBlocks(readFileSync(path))),
  },
  {
    endings: [".pdf"],
    megabytes: 200,
    read: async (path, watcher) => (await import("./formats/pdf.ts")).pdfSections(path, watcher),
  },
];

const BY_ENDING = new Map(FORMATS.flatMap((format) => format.endings.map((ending) => [ending, format])));

export function isDocument(name: string): boolean {
  return BY_ENDING.has(extname(name).toLowerCase());
}

export async function extract(path: string, watcher: Watcher): Promise<Section[]> {
  const format = BY_ENDING.get(extname(path).toLowerCase());
  if (!format) throw new Failure("docs.unknown_format");
  const stats = statSync(path);
  if (!stats.isFile()) throw new Failure("docs.not_a_file");
  const { megabytes } = format;
  if (stats.size > megabytes * 1024 * 1024) throw new Failure("docs.too_large", { megabytes });
  return format.read(path, watcher);
}
