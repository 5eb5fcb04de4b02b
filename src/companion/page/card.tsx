/** @jsxImportSource preact */

import type { Card } from "../cards.ts";
import { editTask } from "./actions.ts";
import { Icon } from "./icon.tsx";
import { CLOSED, type Go } from "./place.ts";
import { Priority } from "./priority.tsx";
import { ago, when } from "./time.ts";
import { words } from "./words.ts";

const TAG_HUES = [175, 210, 262, 320, 28, 95];

export function TaskCard({ card, showProject, go }: { card: Card; showProject: boolean; go: Go }) {
  const { id, status, subtasks, waitingFor } = card;
  const context = [showProject && card.projectName, card.parent].filter(Boolean).join(" › ");
  const time = card.completed_at ?? card.created_at;
  return (
    <article class={`card ${status} ${card.interrupted ? "interrupted" : ""}`} data-id={id} draggable>
      {context && <p class="context">{context}</p>}
      <h3>
        {status === "done" && <Icon name="check" />}
        <button type="button" class="title" onClick={() => go({ task: id })}>
          {card.title}
        </button>
      </h3>
      {card.blocked_reason && <p class="reason">{card.blocked_reason}</p>}
      {status === "done" && card.summary && <p class="summary">{card.summary}</p>}
      {status !== "done" && card.note && (
        <p class="remark">
          <Icon name="note" />
          <span>{card.note}</span>
        </p>
      )}
      {waitingFor.length > 0 && (
        <p class="remark">
          <Icon name="clock" />
          <span>{words.after(waitingFor)}</span>
        </p>
      )}
      {subtasks && subtasks.total > 0 && (
        <p class="subtasks">
          <progress value={subtasks.done} max={subtasks.total} /> {words.subtasksDone(subtasks.done, subtasks.total)}
        </p>
      )}
      {status === "in_progress" && (
        <p class="holder">
          <Icon name="agent" />
          <span>{holding(card)}</span>
        </p>
      )}
      {card.toReview && <p class="status waiting">{words.review("waiting")}</p>}
      <footer>
        <Priority value={card.priority} />
        {card.tags.map((tag) => (
          <Tag key={tag} tag={tag} go={go} />
        ))}
        <time title={status === "done" ? words.doneAt(when(time)) : words.addedAt(when(time))}>
          {status === "done" && card.seconds_spent > 0 && `${words.took(card.seconds_spent)} · `}
          {ago(time)}
        </time>
        {status === "blocked" && (
          <button type="button" class="unblock" onClick={() => editTask(card, { unblock: true })}>
            {words.unblock}
          </button>
        )}
      </footer>
    </article>
  );
}

export function holding({ interrupted, heldBy, started_at }: Card): string {
  if (interrupted) return words.interrupted;
  return words.started(heldBy, ago(started_at ?? 0));
}

/** A tag's colour follows from its name, so it is the same everywhere. The toolbar has the filter for the keyboard. */
export function Tag({ tag, go }: { tag: string; go: Go }) {
  const hash = [...tag].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  const style = { "--hue": TAG_HUES[hash % TAG_HUES.length] };
  return (
    <button type="button" class="tag" tabIndex={-1} style={style} onClick={() => go({ tag, ...CLOSED })}>
      {tag}
    </button>
  );
}
