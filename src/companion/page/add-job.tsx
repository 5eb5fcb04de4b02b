/** @jsxImportSource preact */
import type { Snapshot } from "../api.ts";
import type { NewJob } from "../jobs.ts";
import { Dialog } from "./dialog.tsx";
import { useFormDraft } from "./draft.ts";
import { Form, FormButtons, ProjectField } from "./fields.tsx";
import { confirm } from "./notice.tsx";
import { CLOSED, type Go } from "./place.ts";
import { request } from "./server.ts";
import { when } from "./time.ts";

type Kind = NewJob["kind"];

const KINDS: Record<Kind, string> = { reminder: "Reminder", prompt: "Prompt", flow: "Flow", work: "Work" };

interface Props {
  projects: Snapshot["projects"];
  preferred: string;
  hasPool: boolean;
  go: Go;
}

export function AddJob({ projects, preferred, hasPool, go }: Props) {
  const { form, change, field, hasDraft, discard } = useFormDraft("new job", {
    kind: "reminder" as Kind,
    project: preferred || (projects[0]?.path ?? ""),
    ...{
      folder: "",
      description: "",
      at: "",
      flow: "",
      set: "",
      allow: "",
      setup: "",
      check: "",
      parallel: "",
      queue: "",
    },
  });
  const { kind } = form;
  const hasText = kind === "reminder" || kind === "prompt";
  const canQueue = hasPool && (kind === "prompt" || kind === "flow");
  const queue = canQueue ? form.queue.trim() : "";
  const needsProject = kind !== "reminder" && !(queue && kind === "prompt");
  const send = async () => {
    const job: NewJob = {
      ...{ kind, queue, at: form.at },
      description: hasText ? form.description : "",
      project: needsProject ? form.project || form.folder : "",
      ...(kind !== "reminder" && { allow: form.allow.split("\n").map((rule) => rule.trim()) }),
      ...(kind === "flow" && { flow: form.flow, set: form.set.split("\n") }),
      ...(kind === "work" && { setup: form.setup, check: form.check, parallel: form.parallel }),
    };
    const added = await request<{ job_id: string; scheduled_at: string }>("add-job", job);
    discard();
    go({ ...CLOSED, view: queue ? "pool" : "unattended" });
    confirm(`Added ${added.job_id}, due at ${when(Date.parse(added.scheduled_at) / 1000)}.`);
  };
  return (
    <Dialog title="New job" onClose={() => go(CLOSED)}>
      <Form takesFocus onSend={send}>
        <fieldset class="segments" aria-label="Kind">
          {Object.entries(KINDS).map(([value, name]) => (
            <button
              key={value}
              type="button"
              aria-pressed={kind === value}
              onClick={() => change({ kind: value as Kind })}
            >
              {name}
            </button>
          ))}
        </fieldset>
        {hasText && (
          <label>
            {kind === "reminder" ? "Remind me to" : "Prompt"} <textarea {...field("description")} required rows={3} />
          </label>
        )}
        {kind === "flow" && (
          <div class="pair">
            <label>
              Flow <input {...field("flow")} required placeholder="Its name or file" />
            </label>
            <label>
              Parameters <textarea {...field("set")} rows={1} placeholder="name=value, one on each line" />
            </label>
          </div>
        )}
        <div class="pair">
          <label>
            When <input {...field("at")} required={!queue} placeholder="now, in 90m, 23:00, 0 2 * * *" />
          </label>
          {canQueue && (
            <label>
              Queue of the pool <input {...field("queue")} placeholder="None: run it on this PC" />
            </label>
          )}
          {needsProject && <ProjectField {...{ projects, preferred }} value={form} onChange={change} />}
          {kind === "work" && (
            <>
              <label>
                Setup <input {...field("setup")} placeholder="npm ci" />
              </label>
              <label>
                Check <input {...field("check")} placeholder="npm test" />
              </label>
              <label>
                Tasks at once <input {...field("parallel")} type="number" min={1} placeholder="1" />
              </label>
            </>
          )}
        </div>
        {kind !== "reminder" && (
          <label>
            What it may do beyond reading
            <textarea {...field("allow")} rows={2} placeholder="One rule on each line, such as write" />
          </label>
        )}
        <FormButtons label="Add job" onDiscard={hasDraft && discard} />
      </Form>
    </Dialog>
  );
}
