/** @jsxImportSource preact */
import { parseList } from "../../kanban/spelling.ts";
import type { Snapshot } from "../api.ts";
import type { Link } from "../cards.ts";
import { Dialog } from "./dialog.tsx";
import { useFormDraft } from "./draft.ts";
import { Form, FormButtons, ProjectField, TaskPicker } from "./fields.tsx";
import { confirm } from "./notice.tsx";
import { CLOSED, type Go } from "./place.ts";
import { PriorityPicker } from "./priority.tsx";
import { request } from "./server.ts";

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
    confirm(`Added "${title.trim()}".`, { label: "Open", run: () => go({ task: id, dialog: "" }) });
  };
  return (
    <Dialog title="New task" onClose={() => go(CLOSED)}>
      <Form takesFocus onSend={send}>
        <label>
          Title <input {...field("title")} required />
        </label>
        <label>
          Description <textarea {...field("description")} rows={4} placeholder="What should be true when it is done?" />
        </label>
        <PriorityPicker value={form.priority} onPick={(priority) => change({ priority })} />
        <div class="pair">
          <label>
            Tags <input {...field("tags")} placeholder="bugfix, ui" />
          </label>
          <ProjectField
            {...{ projects, preferred }}
            value={form}
            onChange={(chosen) => change({ ...chosen, after: [] })}
          />
        </div>
        {form.project && (
          <TaskPicker
            label="Comes after"
            project={form.project}
            picked={form.after}
            onChange={(after) => change({ after })}
          />
        )}
        <FormButtons label="Add task" onDiscard={hasDraft && discard} />
      </Form>
    </Dialog>
  );
}
