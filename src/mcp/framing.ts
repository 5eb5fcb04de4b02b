import { Failure } from "../platform/errors.ts";
import type { RpcMessage } from "./types.ts";

/**
 * Returns a function that takes a stream's chunks and calls `onLine` for each whole line. It splits bytes, not text:
 * a character can straddle two chunks, and `readline` also splits on U+2028, which JSON leaves unescaped.
 */
export function lineSplitter(maxBytes: number, onLine: (line: string) => void): (chunk: Buffer) => void {
  let held: Buffer[] = [];
  let size = 0;
  const hold = (piece: Buffer): void => {
    size += piece.length;
    if (size > maxBytes) throw new Failure("mcp.message_too_long", { limit: maxBytes });
    held.push(piece);
  };
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end >= 0; end = chunk.indexOf(0x0a, start)) {
      hold(chunk.subarray(start, end));
      const line = Buffer.concat(held).toString().trim();
      held = [];
      size = 0;
      start = end + 1;
      if (line) onLine(line);
    }
    hold(chunk.subarray(start));
  };
}

/** One message, or those of a batch, which one revision allowed. Whatever is not JSON-RPC is left out. */
export function parseMessages(text: string): RpcMessage[] {
  try {
    return [JSON.parse(text)].flat().filter((message) => message?.jsonrpc === "2.0");
  } catch {
    return [];
  }
}
