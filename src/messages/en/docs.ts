import { plural } from "../words.ts";

export const docs = {
  "docs.no_folders": () => "No folders are configured. The user can list them under docs.folders in agent.config.yaml.",
  "docs.empty_query": () => "The query has no words or numbers to search for.",
  "docs.no_such_place": ({ path, sections, lastPage }: { path: string; sections: number; lastPage?: number }) =>
    `${path} has ${plural(sections, "section")} and ${lastPage ? `text up to page ${lastPage}` : "no pages"}.`,
  "docs.cannot_read": ({ path, cause }: { path: string; cause: string }) => `Cannot read ${path}: ${cause}`,
  "docs.indexing": ({
    number,
    count,
    name,
    detail,
  }: {
    number: number;
    count: number;
    name: string;
    detail?: string;
  }) => `Indexing ${number} of ${count}: ${name}${detail ? `, ${detail}` : ""}`,
  "docs.reading_page": ({ page, count }: { page: number; count: number }) => `page ${page} of ${count}`,

  // Why a document cannot be read. Each follows the document's name and a colon.
  "docs.unknown_format": () => "it is not Markdown, text, HTML, PDF or Word",
  "docs.not_a_file": () => "it is not a file",
  "docs.too_large": ({ megabytes }: { megabytes: number }) => `it is over ${megabytes} MB`,
  "docs.binary": () => "it is binary, or UTF-16 without a byte order mark; save it as UTF-8",
  "docs.pdf_page_too_slow": ({ page, seconds }: { page: number; seconds: number }) =>
    `page ${page} took over ${seconds} s to read`,
  "docs.pdf_needs_password": () => "it needs a password",
  "docs.pdf_damaged": ({ cause }: { cause: string }) => cause,
  "docs.pdf_without_text": () => "it has no text, as with a scan; run it through OCR first",
  "docs.word_old_or_locked": () => "it has a password or is in Word's old format; save it as a plain .docx",
  "docs.word_text_too_large": ({ megabytes }: { megabytes: number }) => `its text unpacks to over ${megabytes} MB`,
  "docs.not_word": () => "it is not a Word document",
};
