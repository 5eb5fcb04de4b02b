// The layout that build/payload.ts writes and the loader reads.

/** Where a file lies in its pack. `stored` differs from `size` when it is compressed. */
export type Entry = [offset: number, stored: number, size: number, crc: number];

/**
 * The large, compressed files are an asset of their own, which most processes never open. V8 counts all of an open
 * asset as memory in use, and these would cost each start a full garbage collection.
 */
export type Pack = "plain" | "compressed";

export const packOf = (stored: number, size: number): Pack => (stored === size ? "plain" : "compressed");

export interface Index {
  /** Names this build's folder in the cache. */
  id: string;
  /** Set in the folder build, which keeps what must be on disk in this folder beside the executable. */
  beside?: string;
  /** The first piece of each command and thread, by the module's path. */
  entries: Record<string, string>;
  files: Record<string, Entry>;
}
