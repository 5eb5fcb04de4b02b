/** @jsxImportSource preact */
// The form that rewords a task. It saves only the fields that the person changed, and shows a clash before it saves.

import { parseList } from "../../kanban/comma-list.ts";
import type { Details, Link } from "../cards.ts";
import { editTask } from "./actions.ts";
import { Form, FormButtons, TaskPicker } from "./fields.tsx";
import { clearNotice, complain, confirm } from "./notice.tsx";
import { words } from "./words.ts";

/** The names under which the catalogue knows these fields. */
const FIELDS = {
  title: "title",
  description: "description",
  summary: "summary",
  tags: "tags",
  parent: "parent",
  after: "dependencies",
};

type Values = ReturnType<typeof valuesOf>;
type Key = keyof Values;

/** For each field that was touched: what the person has made of it, and what it was when they began. */
export type EditDraft = { [Field in Key]?: { mine: Values[Field]; before: Values[Field] } };

function valuesOf(task: Details) {
  return {
    title: task.title,
    description: task.description,
    summary: task.summary ?? "",
    tags: task.tags.join(", "),
    parent: task.parentLink ? [task.parentLink] : [],
    after: task.dependencies,
  };
}

function same(first: Values[Key], second: Values[Key]): boolean {
  const plain = (value: Values[Key]) => (typeof value === "string" ? value : String(value.map(({ id }) => id)));
  return plain(first) === plain(second);
}

interface Props {
  task: Details;
  draft: EditDraft;
  onDraft(draft: EditDraft): void;
  /** It was saved or discarded. */
  onEnd(): void;
}

export function Editor({ task, draft, onDraft, onEnd }: Props) {
  const stored = valuesOf(task);
  const changes = Object.entries(draft)
    .map(([key, change]) => ({ key: key as Key, ...change }))
    .filter(({ key, mine, before }) => !same(mine, before) && !same(mine, stored[key]));
  const clashes = changes.filter(({ key, before }) => !same(before, stored[key])).map(({ key }) => key);
  const mine: Partial<Values> = Object.fromEntries(changes.map((change) => [change.key, change.mine]));
  const shown = { ...stored, ...mine };

  const set = (key: Key, value: Values[Key]) =>
    onDraft({ ...draft, [key]: { mine: value, before: key in mine ? draft[key]?.before : stored[key] } });
  const settle = (key: Key, value: Values[Key]) => {
    clearNotice();
    onDraft({ ...draft, [key]: { mine: value, before: stored[key] } });
  };
  const field = (key: "title" | "description" | "summary" | "tags") => ({
    name: key,
    value: shown[key],
    autocomplete: "off",
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => set(key, currentTarget.value),
  });
  const clash = (key: Key) =>
    clashes.includes(key) && (
      <Clash
        field={FIELDS[key]}
        theirs={stored[key]}
        onKeep={() => settle(key, shown[key])}
        onYield={() => settle(key, stored[key])}
      />
    );
  const save = () => {
    if (clashes.length > 0) {
      document.querySelector<HTMLElement>(".clash button")?.focus();
      return complain(words.notSaved(clashes.map((key) => FIELDS[key])));
    }
    const { tags, parent, after, ...texts } = mine;
    const edit = {
      ...texts,
      tags: tags === undefined ? undefined : parseList(tags),
      parent_id: parent && (parent[0]?.id ?? ""),
      depends_on: after?.map(({ id }) => id),
    };
    // The server refuses it if one of these fields has changed since the revision that was compared above.
    return editTask(task, { ...edit, seen: task.revision }, () => {
      confirm(words.saved);
      onEnd();
    });
  };
  const picker = { project: task.project, own: task.id };
  return (
    <Form takesFocus onSend={save}>
      <label>
        {words.title} <input {...field("title")} required />
      </label>
      {clash("title")}
      <label>
        {words.description} <textarea {...field("description")} rows={7} />
      </label>
      {clash("description")}
      {(task.status === "done" || draft.summary) && (
        <label>
          {words.summary} <textarea {...field("summary")} rows={3} />
        </label>
      )}
      {clash("summary")}
      <label>
        {words.tags} <input {...field("tags")} placeholder={words.tagsHint} />
      </label>
      {clash("tags")}
      <TaskPicker label={words.comesAfter} {...picker} picked={shown.after} onChange={(links) => set("after", links)} />
      {clash("after")}
      <TaskPicker
        label={words.partOf}
        single
        {...picker}
        picked={shown.parent}
        onChange={(links) => set("parent", links)}
      />
      {clash("parent")}
      <FormButtons label={words.save} onDiscard={onEnd} />
    </Form>
  );
}

function Clash(props: { field: string; theirs: string | Link[]; onKeep(): void; onYield(): void }) {
  const { field, theirs, onKeep, onYield } = props;
  const text = typeof theirs === "string" ? theirs : words.list(theirs.map(({ title }) => title));
  return (
    <div class="clash">
      <b>{words.clash(field)}</b>
      <p class="prose">{text || words.nothing}</p>
      <div class="actions">
        <button type="button" onClick={onYield}>
          {words.useTheirs}
        </button>
        <button type="button" onClick={onKeep}>
          {words.keepMine}
        </button>
      </div>
    </div>
  );
}
