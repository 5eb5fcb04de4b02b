/** @jsxImportSource preact */

import type { Card } from "../cards.ts";
import { restoreTask } from "./actions.ts";
import { useLive } from "./live.ts";
import { when } from "./time.ts";
import { words } from "./words.ts";

export function Deleted({ project }: { project: string }) {
  const { data: cards } = useLive<Card[]>("deleted", { project });
  if (!cards) return null;
  return (
    <main class="column" aria-label={words.view("deleted")}>
      <h2>{words.deletedTasks}</h2>
      <div class="lane">
        {cards.map((card) => (
          <article key={card.id} class="panel entry">
            <header>
              <h3>{card.title}</h3>
              <time>
                {card.projectName} · {when(card.updated_at)}
              </time>
              <button type="button" aria-label={words.restoreTask(card.title)} onClick={() => restoreTask(card)}>
                {words.restore}
              </button>
            </header>
          </article>
        ))}
        {cards.length === 0 && <p class="empty">{words.noDeletedTasks}</p>}
      </div>
    </main>
  );
}
