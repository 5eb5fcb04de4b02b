import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { extractText, getDocumentProxy } from "unpdf";
import { readAsset } from "../../../src/platform/assets.ts";
import { messageOf } from "../../../src/platform/errors.ts";
import type { PdfReply } from "./pdf.ts";

/** Many Chinese PDFs name a standard character map instead of holding one, and have no text without it. */
class EmbeddedData {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== "cMapUrl" || !/^[\w-]+\.bcmap$/.test(filename)) throw new Error(`${filename} is not embedded`);
    return new Uint8Array(readAsset(`node_modules/pdfjs-dist/cmaps/${filename}`));
  }
}

const reply = (message: PdfReply) => parentPort?.postMessage(message);

async function readPages(path: string): Promise<void> {
  const options = { BinaryDataFactory: EmbeddedData, cMapPacked: true, useSystemFonts: true, verbosity: 0 };
  const pdf = await getDocumentProxy(new Uint8Array(readFileSync(path)), options);
  try {
    for (let page = 1; page <= pdf.numPages; page++) {
      reply({ page: (await extractText(pdf, { pages: [page] })).text[0] ?? "", of: pdf.numPages });
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
}

parentPort?.on("message", (path: string) =>
  readPages(path).then(
    () => reply({ done: true }),
    (error) => reply({ error: messageOf(error), needsPassword: error?.name === "PasswordException" }),
  ),
);
