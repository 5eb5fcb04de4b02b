// The protocol does not say which buffers are unsaved, so the editor's text is compared with the disk's.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import type { ReadTextFileResponse } from "@agentclientprotocol/sdk";
import { unlessMissing } from "../platform/errors.ts";
import { decodeText } from "../platform/text.ts";
import { untilAborted } from "../platform/until-aborted.ts";
import { type Editor, editorPath } from "./editor.ts";

const MAX_BYTES = 16 * 2 ** 20;
/** Of one change, such as deleting a folder. An editor may open a buffer for each file that it is asked about. */
const MAX_FILES = 200;

/** Editors differ in the mark, the line ends and the last line end that they give a file's text. */
function fingerprint(text: string): string {
  const plain = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/\n$/, "");
  return createHash("sha256").update(plain).digest("base64");
}

export class Buffers {
  readonly #editor: Editor;
  readonly #encoding: Parameters<typeof decodeText>[1];
  /** By path, each text that the disk was seen to hold. A buffer that has one is only not reloaded yet. */
  readonly #saved = new Map<string, Set<string>>();

  constructor(editor: Editor, encoding: Parameters<typeof decodeText>[1]) {
    this.#editor = editor;
    this.#encoding = encoding;
  }

  /** The first of these resolved paths whose buffer holds what the disk does not. */
  async firstUnsaved(paths: string[], signal: AbortSignal): Promise<string | undefined> {
    const { client, capabilities, sessionId } = this.#editor;
    if (!capabilities.fs?.readTextFile) return undefined;
    for (const path of paths.slice(0, MAX_FILES)) {
      const saved = this.#savedTexts(path);
      if (!saved) continue;
      const request = { sessionId, path: editorPath(this.#editor, path) };
      // An editor answers with an error where it has no such file, or does not show it.
      const reading = client.request<ReadTextFileResponse>("fs/read_text_file", request);
      const buffer = await untilAborted(
        reading.catch(() => undefined),
        signal,
      );
      if (buffer && !saved.has(fingerprint(buffer.content))) return path;
    }
    return undefined;
  }

  /** Gives nothing for what is no text file. */
  #savedTexts(path: string): Set<string> | undefined {
    const stats = unlessMissing(() => statSync(path));
    if (stats && (!stats.isFile() || stats.size > MAX_BYTES)) return undefined;
    const bytes = stats ? readFileSync(path) : Buffer.alloc(0);
    const text = decodeText(bytes, this.#encoding);
    if (text.includes("\0")) return undefined;
    const saved = this.#saved.get(path) ?? new Set();
    this.#saved.set(path, saved);
    // The editor may not know the file's encoding.
    for (const reading of [text, bytes.toString("utf8"), bytes.toString("latin1")]) saved.add(fingerprint(reading));
    return saved;
  }
}
