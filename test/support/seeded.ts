/** Random choices that a seed repeats. */
export function seeded(seed: number) {
  let state = ((Math.imul(seed, 0x9e3779b1) >>> 0) % 2147483646) + 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const between = (least: number, most: number) => least + Math.floor(next() * (most - least + 1));
  return {
    between,
    chance: (share: number) => next() < share,
    pick: <T>(items: readonly T[]): T => items[between(0, items.length - 1)],
    shuffled: <T>(items: readonly T[]): T[] =>
      items
        .map((item) => ({ item, key: next() }))
        .sort((a, b) => a.key - b.key)
        .map(({ item }) => item),
  };
}
