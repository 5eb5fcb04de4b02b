import { useLayoutEffect } from "preact/hooks";
import { words } from "./words.ts";

export const KEY_HELP = [
  ["← ↑ ↓ →", words.keyArrows],
  ["Enter", words.keyOpen],
  ["e", words.keyEdit],
  ["1 – 5", words.keyPriority],
  ["Shift + ← →", words.keyMove],
  ["d", words.keyDone],
  ["! u", words.keyBlock],
  ["Delete", words.keyDelete],
  ["z", words.keyOffer],
  ["n N", words.keyNew],
  ["Ctrl + Enter", words.keySend],
  ["/", words.search],
  ["b s a p r", words.keyViews],
  ["t", words.theme],
  ["Esc", words.keyEscape],
];

const STEPS: Record<string, [across: number, down: number]> = {
  ...{ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] },
  ...{ h: [-1, 0], l: [1, 0], k: [0, -1], j: [0, 1] },
};

/** Single keys act wherever nothing is being typed and no dialog is open. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (document.querySelector("dialog[open]") || document.activeElement?.matches("input, textarea, select")) return;
      const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
      const step = STEPS[key];
      const action = step ? () => moveFocus(...step) : actions[key];
      if (event.defaultPrevented || !action || (step && !document.querySelector(".card"))) return;
      event.preventDefault();
      // A key that is held must not go on to the next card.
      if (step || !event.repeat) action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/**
 * The first click of a double click may take its button away, and the second would land on whatever moves into its
 * place. So a second click counts only on a button marked `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  const onClick = (event: MouseEvent) => {
    if (event.detail < 2 || !(event.target as Element).closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, { capture: true });
}

export function focusedTask(): string | undefined {
  return document.activeElement?.closest<HTMLElement>(".card")?.dataset.id;
}

export function moveFocus(across: number, down: number): void {
  const lanes = [...document.querySelectorAll(".stack")]
    .map((lane) => [...lane.querySelectorAll<HTMLElement>(".card")])
    .filter((cards) => cards.length > 0);
  const isFocused = (card: HTMLElement) => card.contains(document.activeElement);
  const lane = lanes.findIndex((cards) => cards.some(isFocused));
  const row = (lanes[lane]?.findIndex(isFocused) ?? 0) + down;
  const cards = lanes[lane + across] ?? [];
  const next = lane < 0 ? lanes[0]?.[0] : cards[Math.min(row, cards.length - 1)];
  next?.querySelector<HTMLElement>(".title")?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}
