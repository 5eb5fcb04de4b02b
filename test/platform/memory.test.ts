import { expect, test } from "vitest";
import { cleanMappings } from "../../src/platform/memory-posix.ts";

const mapping = (rights, file, { Rss = 9000, Anonymous = 0, Swap = 0 } = {}) =>
  `7f00-8f00 ${rights} 00000000 fe:00 12    ${file}\nRss:   ${Rss} kB\nAnonymous:   ${Anonymous} kB\nSwap:   ${Swap} kB\n`;

test("only pages that can be read again from their file are released", () => {
  const kept = [
    mapping("rw-p", "/bin/deskhand"),
    mapping("r--s", "/home/board.db-shm"),
    mapping("r-xp", ""),
    mapping("r-xp", "[vdso]"),
    mapping("r--p", "/bin/deskhand", { Anonymous: 4 }),
    mapping("r--p", "/bin/deskhand", { Swap: 4 }),
    mapping("r--p", "/lib/small.so", { Rss: 100 }),
  ];
  expect(cleanMappings(kept.join(""))).toEqual([]);
  expect(cleanMappings([...kept, mapping("r-xp", "/bin/deskhand"), ...kept].join(""))).toEqual([
    { start: 0x7f00n, bytes: 0x1000n },
  ]);
});
