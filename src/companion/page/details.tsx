/** @jsxImportSource preact */

import { useLayoutEffect, useRef } from "preact/hooks";
import { STATUSES } from "../../kanban/task.ts";
import type { Details, Link } from "../cards.ts";
import { deleteTask, editTask, moveTask, reviewTask } from "./actions.ts";
import { holding, Tag } from "./card.tsx";
import { Dialog } from "./dialog.tsx";
import { useDraft } from "./draft.ts";
import { type EditDraft, Editor } from "./editor.tsx";
import { Facts, Form, FormButtons, Links } from "./fields.tsx";
import { History } from "./history.tsx";
import { useLive } from "./live.ts";
import { confirm } from "./notice.tsx";
import { CLOSED, type Go, type Place } from "./place.ts";
import { PriorityPicker } from "./priority.tsx";
import { Result } from "./result.tsx";
import { words } from "./words.ts";

export function TaskDetails({ place: { task: id, dialog }, go }: { place: Place; go: Go }) {
  const { data: task, error } = useLive<Details>("task", { id });
  const [draft, setDraft] = useDraft<EditDraft>(`edit ${id}`);
  if (!task && !error) return null;
  const endEdit = () => {
    setDraft(undefined);
    go({ dialog: "" });
  };
  const body = (shown: Details) => {
    if (dialog === "block") return <BlockForm task={shown} go={go} />;
    if (dialog === "edit" || draft)
      return <Editor task={shown} draft={draft ?? {}} onDraft={setDraft} onEnd={endEdit} />;
    return <Overview task={shown} go={go} />;
  };
  return (
    <Dialog drawer title={task?.title ?? id} onClose={() => go(CLOSED)}>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      {task && body(task)}
    </Dialog>
  );
}

function Overview({ task, go }: { task: Details; go: Go }) {
  const open = ({ id }: Link) => go({ task: id });
  const edit = useRef<HTMLButtonElement>(null);
  // A form that has just ended took the focus with it.
  useLayoutEffect(() => void (document.activeElement === document.body && edit.current?.focus()), []);
  return (
    <>
      <p class="badges">
        <span class={`status ${task.status}`}>{words.status(task.status)}</span>
        {task.tags.map((tag) => (
          <Tag key={tag} tag={tag} go={go} />
        ))}
        <code>{task.id}</code>
      </p>
      <div class="commands">
        <button ref={edit} type="button" onClick={() => go({ dialog: "edit" })}>
          {words.edit}
        </button>
        {STATUSES.filter((status) => status !== task.status).map((status) => (
          <button
            key={status}
            type="button"
            onClick={() => (status === "blocked" ? go({ dialog: "block" }) : moveTask(task, status))}
          >
            {words.moveTo(status)}
          </button>
        ))}
        <button type="button" class="danger" onClick={() => deleteTask(task, () => go(CLOSED))}>
          {words.delete}
        </button>
      </div>
      {task.blocked_reason && <p class="reason prose">{task.blocked_reason}</p>}
      {task.description && <p class="prose">{task.description}</p>}
      {task.summary && <p class="outcome prose">{task.summary}</p>}
      {task.result && <Result result={task.result} />}
      <NoteForm task={task} />
      <Facts
        facts={{
          [words.project]: task.project,
          [words.heldBy]: task.status === "in_progress" && holding(task),
          [words.timeSpent]: task.seconds_spent > 0 && words.duration(task.seconds_spent),
        }}
      />
      <PriorityPicker value={task.priority} onPick={(priority) => editTask(task, { priority })} />
      <Links title={words.partOf} links={task.parentLink ? [task.parentLink] : []} onPick={open} />
      <Links title={words.subtasks} links={task.children} onPick={open} />
      <Links title={words.comesAfter} links={task.dependencies} onPick={open} />
      <History entries={task.history} />
    </>
  );
}

/** One text, which its buttons send as a note, an answer, a summary or a review. */
function NoteForm({ task }: { task: Details }) {
  const [typed = "", setTyped] = useDraft<string>(`note ${task.id}`);
  const note = typed.trim();
  const clear = () => setTyped("");
  const sent = (said: string) => () => {
    clear();
    confirm(said);
  };
  const isBlocked = task.status === "blocked";
  const button = (label: string, onClick: () => void, more = {}) => (
    <button key={label} type="button" onClick={onClick} {...more}>
      {label}
    </button>
  );
  const purpose = task.toReview ? "review" : isBlocked ? "answer" : "note";
  return (
    <Form onSend={() => note && editTask(task, { note }, sent(words.addedNote))}>
      <textarea
        rows={3}
        aria-label={words.note}
        placeholder={words.noteHint(purpose)}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <div class="actions">
        <button type="submit" disabled={!note}>
          {words.addNote}
        </button>
        {task.status !== "done" &&
          note &&
          button(words.finishWithSummary, () => moveTask(task, "done", { summary: note }, clear))}
        {task.status === "done" &&
          button(words.sendBack, () => reviewTask(task, false, note, clear), { disabled: !note })}
        {task.toReview && button(words.accept, () => reviewTask(task, true, note, clear), { class: "primary" })}
        {isBlocked &&
          button(
            note ? words.answerAndUnblock : words.unblock,
            () => editTask(task, { unblock: true, note: note || undefined }, sent(words.unblocked(task.title))),
            { class: "primary" },
          )}
      </div>
    </Form>
  );
}

function BlockForm({ task, go }: { task: Details; go: Go }) {
  const [reason = "", setReason] = useDraft<string>(`reason ${task.id}`);
  const end = () => {
    setReason("");
    go(CLOSED);
  };
  return (
    <Form takesFocus onSend={() => moveTask(task, "blocked", { blocked_reason: reason }, end)}>
      <label>
        {words.whyBlocked}
        <textarea required rows={3} value={reason} onInput={({ currentTarget }) => setReason(currentTarget.value)} />
      </label>
      <FormButtons label={words.moveTo("blocked")} onDiscard={end} />
    </Form>
  );
}
