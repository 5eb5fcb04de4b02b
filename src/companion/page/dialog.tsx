/** @jsxImportSource preact */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { Toast } from "./notice.tsx";
import { words } from "./words.ts";

interface Props {
  title: string;
  /** Slides in at the side, and leaves the board in view. */
  drawer?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, drawer, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it, and not just removing it, hands the focus back.
    return () => dialog?.close();
  }, []);
  // The second press of a double click that opened it does not close it.
  const onBackdrop = ({ target, detail }: MouseEvent) => target === element.current && detail < 2 && onClose();
  return (
    <dialog ref={element} class={drawer ? "drawer" : ""} aria-label={title} onCancel={onClose} onMouseDown={onBackdrop}>
      <div class="sheet">
        <header>
          <h2>{title}</h2>
          <button type="button" class="quiet" aria-label={words.close} onClick={onClose}>
            <Icon name="close" />
          </button>
        </header>
        {children}
      </div>
      <Toast />
    </dialog>
  );
}
