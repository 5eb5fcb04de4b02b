/** @jsxImportSource preact */
import type { Card } from "../cards.ts";
import { restoreTask } from "./actions.ts";
import { useLive } from "./live.ts";
import { when } from "./time.ts";

export function Deleted({ project }: { project: string }) {
  const { data: cards } = useLive<Card[]>("deleted", { project });
  if (!cards) return null;
  return (
    <main class="column" aria-label="Deleted">
      <h2>Deleted tasks, the latest first</h2>
      <div class="lane">
        {cards.map((card) => (
          <article key={card.id} class="panel entry">
            <header>
              <h3>{card.title}</h3>
              <time>
                {card.projectName} · {when(card.updated_at)}
              </time>
              <button type="button" aria-label={`Restore ${card.title}`} onClick={() => restoreTask(card)}>
                Restore
              </button>
            </header>
          </article>
        ))}
        {cards.length === 0 && <p class="empty">A task that is deleted can be restored here.</p>}
      </div>
    </main>
  );
}
