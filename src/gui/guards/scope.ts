import type { Window } from "../../desktop/types.ts";
import { blocks } from "./modal.ts";

/** The windows that a run may work in: the chosen one, its dialogs and menus, and any that its program opens later. */
export class Scope {
  #pid: number | undefined;
  /** The program's other windows at the time of choosing. They may be the user's own documents. */
  #others = new Set<number>();

  get isChosen(): boolean {
    return this.#pid !== undefined;
  }

  choose(window: Window, all: Window[]): void {
    const root = rootOf(window, all);
    this.#pid = root.program.pid;
    const others = all.filter((other) => other.kind !== "popup" && other.id !== root.id && !blocks(other, root, all));
    this.#others = new Set(others.map(({ id }) => id));
  }

  /** Those of `all` that are the run's, in the same order. */
  within(all: Window[]): Window[] {
    // The id of a closed window may be given out again.
    for (const id of this.#others) if (!all.some((window) => window.id === id)) this.#others.delete(id);
    return all.filter((window) => {
      const root = rootOf(window, all);
      return root.program.pid === this.#pid && !this.#others.has(root.id);
    });
  }
}

function rootOf(window: Window, all: Window[]): Window {
  const chain = new Set([window]);
  for (const { owner } of chain) chain.add(all.find(({ id }) => id === owner) ?? window);
  return [...chain].at(-1) as Window;
}
