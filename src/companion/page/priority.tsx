/** @jsxImportSource preact */
import { words } from "./words.ts";

export function Priority({ value }: { value: number }) {
  return (
    <span class={`priority p${value}`} title={words.priorityHint(value)}>
      P{value}
    </span>
  );
}

export function PriorityPicker({ value, onPick }: { value: number; onPick(priority: number): void }) {
  return (
    <fieldset class="segments" aria-label={words.priority}>
      {[1, 2, 3, 4, 5].map((priority) => (
        <button
          key={priority}
          type="button"
          class={`p${priority}`}
          aria-pressed={value === priority}
          onClick={() => onPick(priority)}
        >
          <b>P{priority}</b> {words.priorityName(priority)}
        </button>
      ))}
    </fieldset>
  );
}
