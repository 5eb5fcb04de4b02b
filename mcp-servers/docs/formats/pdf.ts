import type { Worker } from "node:worker_threads";
import { sentence } from "../../../src/messages/index.ts";
import { Failure } from "../../../src/platform/errors.ts";
import { startWorker } from "../../../src/platform/self.ts";
import { pieces, type Section, type Watcher } from "../sections.ts";

export type PdfReply = { page: string; of: number } | { done: true } | { error: string; needsPassword: boolean };

const PAGE_SECONDS = 30;
const IDLE_SECONDS = 10;

/** The thread kept for the next file. The parser runs in one because nothing else can stop it on a damaged file. */
let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;

function takeWorker(): Worker {
  clearTimeout(idle?.timer);
  // Its stdout is kept apart from ours, which carries the protocol.
  const worker = idle?.worker ?? startWorker("mcp-servers/docs/formats/pdf.worker.ts", { stdout: true });
  idle = undefined;
  return worker;
}

function retire(): void {
  clearTimeout(idle?.timer);
  void idle?.worker.terminate();
  idle = undefined;
}

async function pagesOf(path: string, { signal, progress }: Watcher): Promise<string[]> {
  signal.throwIfAborted();
  const worker = takeWorker();
  const pages: string[] = [];
  const { promise, resolve, reject } = Promise.withResolvers<Failure | undefined>();
  const stuck = () => reject(new Failure("docs.pdf_page_too_slow", { page: pages.length + 1, seconds: PAGE_SECONDS }));
  const deadline = setTimeout(stuck, PAGE_SECONDS * 1000);
  const abort = () => reject(signal.reason);
  const receive = (reply: PdfReply) => {
    if ("done" in reply) return resolve(undefined);
    if ("error" in reply) {
      if (reply.needsPassword) return resolve(new Failure("docs.pdf_needs_password"));
      return resolve(new Failure("docs.pdf_damaged", { cause: reply.error }));
    }
    deadline.refresh();
    progress(sentence("docs.reading_page", { page: pages.push(reply.page), count: reply.of }));
  };
  signal.addEventListener("abort", abort);
  worker.on("message", receive).on("error", reject).postMessage(path);
  const problem = await promise
    .catch(async (error) => {
      await worker.terminate();
      throw error;
    })
    .finally(() => {
      clearTimeout(deadline);
      signal.removeEventListener("abort", abort);
    });
  worker.off("message", receive).off("error", reject).unref();
  retire();
  idle = { worker, timer: setTimeout(retire, IDLE_SECONDS * 1000).unref() };
  if (problem) throw problem;
  return pages;
}

export async function pdfSections(path: string, watcher: Watcher): Promise<Section[]> {
  const pages = await pagesOf(path, watcher);
  const sections = pages.flatMap((page, index) => pieces(page).map((text) => ({ heading: "", page: index + 1, text })));
  if (sections.length === 0) throw new Failure("docs.pdf_without_text");
  return sections;
}
