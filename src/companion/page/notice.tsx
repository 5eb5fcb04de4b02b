/** @jsxImportSource preact */
// The one line in which the page says that something worked or failed. It is fixed to the window, so it is always seen.

import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { messageOf } from "./server.ts";
import { words } from "./words.ts";

const CONFIRMATION_MS = 10_000;

interface Offer {
  label: string;
  run(): void;
}

interface Notice {
  text: string;
  isError: boolean;
  offer?: Offer;
}

let notice: Notice | undefined;
let timer: number | undefined;
const listeners = new Set<(notice?: Notice) => void>();

function show(next?: Notice): void {
  clearTimeout(timer);
  notice = next;
  if (next && !next.isError) timer = window.setTimeout(clearNotice, CONFIRMATION_MS);
  for (const listener of listeners) listener(next);
}

export function confirm(text: string, offer?: Offer): void {
  show({ text, isError: false, offer });
}

/** An error stays until it is dismissed, or the next thing is done. */
export function complain(error: unknown, offer?: Offer): void {
  show({ text: messageOf(error), isError: true, offer });
}

export function clearNotice(): void {
  show();
}

export function takeOffer(): void {
  const offer = notice?.offer;
  if (!offer) return;
  clearNotice();
  offer.run();
}

/** A modal dialog makes the rest of the page inert, so while one is open this stands inside it. */
export function Toast() {
  const [shown, setShown] = useState(notice);
  useLayoutEffect(() => {
    listeners.add(setShown);
    return () => void listeners.delete(setShown);
  }, []);
  if (!shown) return null;
  return (
    <div class={shown.isError ? "toast error" : "toast"}>
      <p role={shown.isError ? "alert" : "status"}>{shown.text}</p>
      {shown.offer && (
        <button type="button" title={`${shown.offer.label} (z)`} onClick={takeOffer}>
          {shown.offer.label}
        </button>
      )}
      <button type="button" class="quiet" aria-label={words.closeMessage} onClick={clearNotice}>
        <Icon name="close" />
      </button>
    </div>
  );
}
