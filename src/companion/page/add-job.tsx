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
import { words } from "./words.ts";

type Kind = NewJob["kind"];

const KINDS: Kind[] = ["reminder", "prompt", "flow", "work"];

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
    confirm(words.addedJob(added.job_id, when(Date.parse(added.scheduled_at) / 1000)));
  };
  return (
    <Dialog title={words.newJob} onClose={() => go(CLOSED)}>
      <Form takesFocus onSend={send}>
        <fieldset class="segments" aria-label={words.kind}>
          {KINDS.map((value) => (
            <button key={value} type="button" aria-pressed={kind === value} onClick={() => change({ kind: value })}>
              {words.kindName(value)}
            </button>
          ))}
        </fieldset>
        {hasText && (
          <label>
            {kind === "reminder" ? words.remindMe : words.kindName("prompt")}{" "}
            <textarea {...field("description")} required rows={3} />
          </label>
        )}
        {kind === "flow" && (
          <div class="pair">
            <label>
              {words.kindName("flow")} <input {...field("flow")} required placeholder={words.flowHint} />
            </label>
            <label>
              {words.parameters} <textarea {...field("set")} rows={1} placeholder={words.parametersHint} />
            </label>
          </div>
        )}
        <div class="pair">
          <label>
            {words.when} <input {...field("at")} required={!queue} placeholder={words.whenHint} />
          </label>
          {canQueue && (
            <label>
              {words.queue} <input {...field("queue")} placeholder={words.queueHint} />
            </label>
          )}
          {needsProject && <ProjectField {...{ projects, preferred }} value={form} onChange={change} />}
          {kind === "work" && (
            <>
              <label>
                {words.setupCommand} <input {...field("setup")} placeholder="npm ci" />
              </label>
              <label>
                {words.checkCommand} <input {...field("check")} placeholder="npm test" />
              </label>
              <label>
                {words.parallel} <input {...field("parallel")} type="number" min={1} placeholder="1" />
              </label>
            </>
          )}
        </div>
        {kind !== "reminder" && (
          <label>
            {words.allow}
            <textarea {...field("allow")} rows={2} placeholder={words.allowHint} />
          </label>
        )}
        <FormButtons label={words.addJob} onDiscard={hasDraft && discard} />
      </Form>
    </Dialog>
  );
}
