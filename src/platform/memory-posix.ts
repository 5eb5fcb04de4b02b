import { readFileSync } from "node:fs";
import koffi from "koffi";

const MADV_DONTNEED = 4;
/** A mapping with less than this in memory is not worth the faults that bring its pages back. */
const WORTHWHILE_KILOBYTES = 2000;

const libc = koffi.load("libc.so.6");
const madvise = libc.func("int madvise(uintptr_t, size_t, int)");
const mallocTrim = libc.func("int malloc_trim(size_t)");

/**
 * Frees the holes in the C heap, and unmaps the pages of the executable and its libraries, most of which were read only
 * once. They stay in the system's cache, from which those that are still in use come back.
 */
export function releaseUnusedPages(): void {
  mallocTrim(0);
  for (const { start, bytes } of cleanMappings(readFileSync("/proc/self/smaps", "latin1")))
    madvise(start, bytes, MADV_DONTNEED);
}

/** The large read-only mappings of files. One that was ever written to, as by the linker, would lose those changes. */
export function cleanMappings(smaps: string): { start: bigint; bytes: bigint }[] {
  return smaps.split(/^(?=[0-9a-f]+-)/m).flatMap((mapping) => {
    const [, from, to] = /^([0-9a-f]+)-([0-9a-f]+) r-[x-]p \S+ \S+ \d+ +\//.exec(mapping) ?? [];
    if (!from) return [];
    const kilobytes = (field: string) => Number(new RegExp(`^${field}: +(\\d+)`, "m").exec(mapping)?.[1]);
    const isClean = kilobytes("Anonymous") === 0 && kilobytes("Swap") === 0;
    const start = BigInt(`0x${from}`);
    return isClean && kilobytes("Rss") >= WORTHWHILE_KILOBYTES ? [{ start, bytes: BigInt(`0x${to}`) - start }] : [];
  });
}
