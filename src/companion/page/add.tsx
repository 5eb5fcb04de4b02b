/** @jsxImportSource preact */

import { parseList } from "../../kanban/comma-list.ts";
import type { Snapshot } from "../api.ts";
import type { Link } from "../cards.ts";
import { Dialog } from "./dialog.tsx";
import { useFormDraft } from "./draft.ts";
import { Form, FormButtons, ProjectField, TaskPicker } from "./fields.tsx";
import { confirm } from "./notice.tsx";
import { CLOSED, type Go } from "./place.ts";
import { PriorityPicker } from "./priority.tsx";
import { request } from "./server.ts";
import { words } from "./words.ts";

export function AddTask({ projects, preferred, go }: { projects: Snapshot["projects"]; preferred: string; go: Go }) {
  const { form, change, field, hasDraft, discard } = useFormDraft("new task", {
    title: "",
    description: "",
    tags: "",
    priority: 3,
    project: preferred || (projects[0]?.path ?? ""),
    folder: "",
    after: [] as Link[],
  });
  const send = async () => {
    const { title, description, priority } = form;
    const { id } = await request<{ id: string }>("add", {
      ...{ title, description, priority },
      project: form.project || form.folder,
      tags: parseList(form.tags),
      depends_on: form.after.map((link) => link.id),
    });
    discard();
    go(CLOSED);
    // A filter or a long column may hide the new card.
    confirm(words.added(title.trim()), { label: words.open, run: () => go({ task: id, dialog: "" }) });
  };
  return (
    <Dialog title={words.newTask} onClose={() => go(CLOSED)}>
      <Form takesFocus onSend={send}>
        <label>
          {words.title} <input {...field("title")} required />
        </label>
        <label>
          {words.description} <textarea {...field("description")} rows={4} placeholder={words.descriptionHint} />
        </label>
        <PriorityPicker value={form.priority} onPick={(priority) => change({ priority })} />
        <div class="pair">
          <label>
            {words.tags} <input {...field("tags")} placeholder={words.tagsHint} />
          </label>
          <ProjectField
            {...{ projects, preferred }}
            value={form}
            onChange={(chosen) => change({ ...chosen, after: [] })}
          />
        </div>
        {form.project && (
          <TaskPicker
            label={words.comesAfter}
            project={form.project}
            picked={form.after}
            onChange={(after) => change({ after })}
          />
        )}
        <FormButtons label={words.addTask} onDiscard={hasDraft && discard} />
      </Form>
    </Dialog>
  );
}
