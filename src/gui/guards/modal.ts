import type { Window } from "../../desktop/types.ts";

/** Whether a dialog is modal, and none of `all` is its owner. */
export function blocksItsProgram({ modal, minimized, owner }: Window, all: Window[]): boolean {
  return modal === true && !minimized && !all.some(({ id }) => id === owner);
}

/** Whether a dialog keeps input from a window. */
export function blocks(dialog: Window, window: Window, all: Window[]): boolean {
  if (blocksItsProgram(dialog, all)) return window.kind === "normal" && window.program.pid === dialog.program.pid;
  return dialog.modal === true && dialog.owner === window.id;
}
