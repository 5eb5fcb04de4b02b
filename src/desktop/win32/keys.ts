import type { Key } from "../types.ts";

const VK_F1 = 0x70;
const NAMED: Record<Key, number> = {
  Backspace: 0x08,
  Tab: 0x09,
  Enter: 0x0d,
  Escape: 0x1b,
  " ": 0x20,
  PageUp: 0x21,
  PageDown: 0x22,
  End: 0x23,
  Home: 0x24,
  ArrowLeft: 0x25,
  ArrowUp: 0x26,
  ArrowRight: 0x27,
  ArrowDown: 0x28,
  Insert: 0x2d,
  Delete: 0x2e,
  Meta: 0x5b,
  ContextMenu: 0x5d,
  Shift: 0xa0,
  Control: 0xa2,
  Alt: 0xa4,
  ...Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`F${index + 1}`, VK_F1 + index])),
};

/** Without the extended flag these would be the number pad's keys, or the left modifiers. */
const EXTENDED = new Set([0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0x27, 0x28, 0x2d, 0x2e, 0x5b, 0x5c, 0x5d, 0xa3, 0xa5]);

export function isExtended(code: number): boolean {
  return EXTENDED.has(code);
}

/**
 * The virtual keys to hold for a key, modifiers first; none if the layout lacks it. `scan` is VkKeyScan for the layout.
 * Latin letters and digits have the same code everywhere, which is what shortcuts go by on a Russian keyboard too.
 */
export function virtualKeys(key: Key, scan: (unit: number) => number): number[] {
  const named = (name: Key) => NAMED[name] as number;
  if (Object.hasOwn(NAMED, key)) return [named(key)];
  if (/^[a-z0-9]$/.test(key)) return [key.toUpperCase().charCodeAt(0)];
  if (/^[A-Z]$/.test(key)) return [named("Shift"), key.charCodeAt(0)];
  const found = key.length === 1 ? scan(key.charCodeAt(0)) : -1;
  if (found === -1) return [];
  const modifiers = ["Shift", "Control", "Alt"].filter((_, bit) => (found >> 8) & (1 << bit));
  return [...modifiers.map(named), found & 0xff];
}
