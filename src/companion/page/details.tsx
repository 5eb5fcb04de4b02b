/** @jsxImportSource preact */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Status } from "../../kanban/task.ts";
import { durationOf } from "../../kanban/time.ts";
import type { Details, Link } from "../cards.ts";
import { deleteTask, editTask, moveTask, reviewTask, STATUS_NAMES } from "./actions.ts";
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

const MOVES: Record<Status, string> = { todo: "Move to To do", in_progress: "Start", blocked: "Block", done: "Finish" };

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
        <span class={`status ${task.status}`}>{STATUS_NAMES[task.status]}</span>
        {task.tags.map((tag) => (
          <Tag key={tag} tag={tag} go={go} />
        ))}
        <code>{task.id}</code>
      </p>
      <div class="commands">
        <button ref={edit} type="button" onClick={() => go({ dialog: "edit" })}>
          Edit
        </button>
        {(Object.keys(MOVES) as Status[])
          .filter((status) => status !== task.status)
          .map((status) => (
            <button
              key={status}
              type="button"
              onClick={() => (status === "blocked" ? go({ dialog: "block" }) : moveTask(task, status))}
            >
              {MOVES[status]}
            </button>
          ))}
        <button type="button" class="danger" onClick={() => deleteTask(task, () => go(CLOSED))}>
          Delete
        </button>
      </div>
      {task.blocked_reason && <p class="reason prose">{task.blocked_reason}</p>}
      {task.description && <p class="prose">{task.description}</p>}
      {task.summary && <p class="outcome prose">{task.summary}</p>}
      {task.result && <Result result={task.result} />}
      <NoteForm task={task} />
      <Facts
        facts={{
          Project: task.project,
          "Held by": task.status === "in_progress" && holding(task),
          "Time spent": task.seconds_spent > 0 && durationOf(task.seconds_spent),
        }}
      />
      <PriorityPicker value={task.priority} onPick={(priority) => editTask(task, { priority })} />
      <Links title="Part of" links={task.parentLink ? [task.parentLink] : []} onPick={open} />
      <Links title="Subtasks" links={task.children} onPick={open} />
      <Links title="Comes after" links={task.dependencies} onPick={open} />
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
  const purpose = task.toReview ? "What is to be different" : isBlocked ? "Your answer" : "A note";
  return (
    <Form onSend={() => note && editTask(task, { note }, sent("Added the note."))}>
      <textarea
        rows={3}
        aria-label="Note"
        placeholder={`${purpose}, for the agent that takes this up`}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <div class="actions">
        <button type="submit" disabled={!note}>
          Add note
        </button>
        {task.status !== "done" &&
          note &&
          button("Finish with this summary", () => moveTask(task, "done", { summary: note }, clear))}
        {task.status === "done" && button("Send back", () => reviewTask(task, false, note, clear), { disabled: !note })}
        {task.toReview && button("Accept", () => reviewTask(task, true, note, clear), { class: "primary" })}
        {isBlocked &&
          button(
            note ? "Answer and unblock" : "Unblock",
            () => editTask(task, { unblock: true, note: note || undefined }, sent(`Unblocked "${task.title}".`)),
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
        Why is it blocked?
        <textarea required rows={3} value={reason} onInput={({ currentTarget }) => setReason(currentTarget.value)} />
      </label>
      <FormButtons label="Block" onDiscard={end} />
    </Form>
  );
}
