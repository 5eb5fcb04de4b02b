import { useRef, useState } from "preact/hooks";
import type { Status } from "../../kanban/task.ts";
import type { Card } from "../cards.ts";
import { clearNotice } from "./notice.tsx";

/**
 * Dragging a card to another column. `source` goes on an element around all cards, and `target(status)` on each place
 * where one can be dropped. The card is dropped as it was when it was picked up, so a change since then is noticed.
 */
export function useDrag(find: (id?: string) => Card | undefined, onDrop: (card: Card, status: Status) => void) {
  const held = useRef<Card | undefined>(undefined);
  const [dragged, setDragged] = useState<Card>();
  const [over, setOver] = useState<Status>();
  const end = () => {
    held.current = undefined;
    setDragged(undefined);
    setOver(undefined);
  };
  const onDragStart = ({ target, dataTransfer }: DragEvent) => {
    if (!(target instanceof HTMLElement)) return;
    held.current = find(target.dataset.id);
    dataTransfer?.setData("text/plain", held.current?.id ?? "");
    // On the card itself, since it may leave the page during the drag, and then its events no longer bubble.
    target.addEventListener("dragend", end, { once: true });
    // Chrome cancels a drag if the page changes within this event.
    setTimeout(() => {
      clearNotice();
      setDragged(held.current);
    });
  };
  const accept = (event: DragEvent, status: Status) => {
    if (!held.current || held.current.status === status) return;
    event.preventDefault();
    setOver(status);
  };
  const target = (status: Status) => ({
    "data-over": over === status || undefined,
    onDragEnter: (event: DragEvent) => accept(event, status),
    onDragOver: (event: DragEvent) => accept(event, status),
    onDragLeave: () => setOver(undefined),
    onDrop(event: DragEvent) {
      event.preventDefault();
      if (held.current) onDrop(held.current, status);
      end();
    },
  });
  return { dragged, source: { onDragStart }, target };
}
