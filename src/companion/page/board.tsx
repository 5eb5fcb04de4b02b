/** @jsxImportSource preact */

import { STATUSES, type Status } from "../../kanban/task.ts";
import type { FiredReminder } from "../../runs/reminders.ts";
import type { Snapshot } from "../api.ts";
import type { Card } from "../cards.ts";
import { deleteTask, editTask, moveTask } from "./actions.ts";
import { TaskCard } from "./card.tsx";
import { useDrag } from "./drag.ts";
import { focusedTask, useKeys } from "./keys.ts";
import { useCardMotion } from "./motion.ts";
import { complain } from "./notice.tsx";
import type { Go, Place } from "./place.ts";
import { request } from "./server.ts";
import { useTick, when } from "./time.ts";
import { words } from "./words.ts";

const LEFT_OF: Partial<Record<Status, Status>> = { in_progress: "todo", blocked: "todo", done: "in_progress" };
const RIGHT_OF: Partial<Record<Status, Status>> = { todo: "in_progress", in_progress: "done", blocked: "done" };
/** The most that the API gives for one column. */
const MOST_SHOWN = 990;

interface Props {
  board: Snapshot;
  reminders: FiredReminder[];
  place: Place;
  go: Go;
  onMore(status: Status): void;
}

export function Board({ board: { columns, approvals, projects, workers }, reminders, place, go, onMore }: Props) {
  useTick(20_000);
  useCardMotion();
  const find = (id?: string) => STATUSES.flatMap((status) => columns[status].cards).find((card) => card.id === id);
  const move = (card: Card, status?: Status) => {
    if (status === "blocked") go({ task: card.id, dialog: "block" });
    else if (status && status !== card.status) void moveTask(card, status);
  };
  useCardKeys(find, move, go);
  const drag = useDrag(find, move);
  const isFiltered = Boolean(place.search || place.tag);
  const showProject = !place.project && projects.length > 1;
  const cardsOf = (status: Status) => {
    const { cards, total } = columns[status];
    const rest = total - cards.length;
    return (
      <>
        {cards.map((card) => (
          <TaskCard key={card.id} card={card} showProject={showProject} go={go} />
        ))}
        {total > cards.length && (
          <button
            type="button"
            class="more"
            data-repeats
            disabled={cards.length >= MOST_SHOWN}
            onClick={() => onMore(status)}
          >
            {cards.length < MOST_SHOWN ? words.showMore(rest) : words.searchForMore(rest)}
          </button>
        )}
      </>
    );
  };
  const column = (status: Exclude<Status, "blocked">) => (
    <section class={`column ${status}`} aria-label={words.status(status)} {...drag.target(status)}>
      <h2>
        {words.status(status)} <span class="count">{words.number(columns[status].total)}</span>
      </h2>
      <div class="lane">
        {cardsOf(status)}
        {columns[status].total === 0 && (
          <p class="empty">{isFiltered ? words.nothingMatches : words.emptyColumn(status)}</p>
        )}
      </div>
    </section>
  );
  const needs = columns.blocked.total + approvals.length + reminders.length;
  return (
    <>
      {!isFiltered && STATUSES.every((status) => columns[status].total === 0) && <Welcome go={go} />}
      {workers.length > 0 && <Workers workers={workers} showProject={showProject} />}
      <main class="board" {...drag.source}>
        <div class="stack">{column("todo")}</div>
        <div class="stack">
          {needs > 0 && (
            <section class="needs" aria-label={words.mood("needs_you")} {...drag.target("blocked")}>
              <h2>
                {words.mood("needs_you")} <span class="count">{words.number(needs)}</span>
              </h2>
              <div class="lane">
                {approvals.map(({ who, project, what }) => (
                  <article key={who} class="approval">
                    <h3>{words.awaitsApproval}</h3>
                    <p class="reason">{what}</p>
                    <footer>{words.answerIn(who, project)}</footer>
                  </article>
                ))}
                {reminders.map((reminder) => (
                  <Reminder key={reminder.job} {...reminder} />
                ))}
                {cardsOf("blocked")}
              </div>
            </section>
          )}
          {column("in_progress")}
        </div>
        <div class="stack">{column("done")}</div>
      </main>
      {/* In a narrow window the other columns are off screen, and "Needs you" is only there while it holds something. */}
      {drag.dragged && (
        <div class="drop-bar">
          {STATUSES.filter((status) => status !== drag.dragged?.status).map((status) => (
            <div key={status} {...drag.target(status)}>
              {words.status(status)}
            </div>
          ))}
        </div>
      )}
    </>
  );
}

function useCardKeys(find: (id?: string) => Card | undefined, move: (card: Card, to?: Status) => void, go: Go): void {
  const onCard = (act: (card: Card) => unknown) => () => {
    const card = find(focusedTask());
    if (card) act(card);
  };
  useKeys({
    ...Object.fromEntries(
      [1, 2, 3, 4, 5].map((priority) => [priority, onCard((card) => editTask(card, { priority }))]),
    ),
    e: onCard(({ id }) => go({ task: id, dialog: "edit" })),
    u: onCard((card) => editTask(card, { unblock: true })),
    d: onCard((card) => move(card, "done")),
    "!": onCard((card) => move(card, "blocked")),
    "Shift+ArrowLeft": onCard((card) => move(card, LEFT_OF[card.status])),
    "Shift+ArrowRight": onCard((card) => move(card, RIGHT_OF[card.status])),
    Delete: onCard(deleteTask),
    x: onCard(deleteTask),
  });
}

function Welcome({ go }: { go: Go }) {
  return (
    <section class="panel welcome">
      <h2>{words.welcomeTitle}</h2>
      <p>
        {words.welcomeBeforeCommand} <code>deskhand work</code> {words.welcomeAfterCommand}
      </p>
      <button type="button" onClick={() => go({ dialog: "add" })}>
        {words.addFirstTask}
      </button>
    </section>
  );
}

function Workers({ workers, showProject }: { workers: Snapshot["workers"]; showProject: boolean }) {
  return (
    <section class="workers" aria-label={words.workers}>
      {workers.map(({ project, number, doing, title }) => (
        <p key={`${project} ${number}`} class="panel" title={title}>
          <b>
            {showProject && `${project} › `}
            {words.worker(number)}
          </b>{" "}
          <span class={doing === "waiting" ? "status" : "status running"}>{words.nameOf(doing)}</span>{" "}
          <span class="task">{title}</span>
        </p>
      ))}
    </section>
  );
}

function Reminder({ job, text, at }: FiredReminder) {
  return (
    <article class="approval reminder">
      <h3>{text}</h3>
      <footer>
        {words.reminderFor(when(at))}
        <button type="button" class="unblock" onClick={() => request("dismiss", { id: job }).catch(complain)}>
          {words.dismiss}
        </button>
      </footer>
    </article>
  );
}
