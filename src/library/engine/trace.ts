import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { renderTrace } from "../../gui/audit/trace/render.ts";
import { writeAtomic } from "../../platform/atomic.ts";
import { Failure } from "../../platform/errors.ts";
import { absolutePath } from "../../platform/paths.ts";

/** Returns the page's absolute path. */
export async function saveTrace(session: string, given: string): Promise<string> {
  const path = absolutePath(".", given);
  const page = await renderTrace(session);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomic(path, page);
  } catch (cause) {
    throw new Failure("library.cannot_write_trace", { path, cause: cause as Error });
  }
  return path;
}
