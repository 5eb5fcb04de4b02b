import { useLayoutEffect, useRef } from "preact/hooks";
import { focusedTask } from "./keys.ts";

const GLIDE = { duration: 280, easing: "cubic-bezier(.2, .8, .2, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Lets the eye follow a change: cards glide to their new places in a lane, and one that is new to a lane fades in.
 * The focus follows a card into another lane, where it is a new element. From a card that is gone, it moves to the next.
 */
export function useCardMotion(): void {
  const places = useRef<Map<Element, number> | undefined>(undefined);
  const focused = focusedTask();
  const element = document.activeElement?.closest(".card");
  const neighbour = element?.nextElementSibling ?? element?.previousElementSibling;
  useLayoutEffect(() => {
    const cards = [...document.querySelectorAll<HTMLElement>(".card")];
    const before = places.current;
    places.current = new Map(cards.map((card) => [card, card.offsetTop]));
    if (focused && !focusedTask()) {
      const next =
        cards.find((card) => card.dataset.id === focused) ?? (neighbour?.isConnected ? neighbour : undefined);
      next?.querySelector<HTMLElement>(".title")?.focus();
    }
    if (!before || stillness.matches) return;
    for (const [card, top] of places.current) {
      const was = before.get(card);
      if (was === top || Math.min(top, was ?? top) > innerHeight) continue;
      if (was === undefined) card.animate({ opacity: [0.3, 1], transform: ["scale(.96)", "none"] }, GLIDE);
      else card.animate({ transform: [`translateY(${was - top}px)`, "none"] }, GLIDE);
    }
  });
}
