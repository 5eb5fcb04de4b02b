/** @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import type { AwayEntry } from "../../kanban/away.ts";
import { Facts } from "./fields.tsx";
import { useLive } from "./live.ts";
import { complain, confirm } from "./notice.tsx";
import type { Go } from "./place.ts";
import { request } from "./server.ts";
import { when } from "./time.ts";

const REST_MS = 500;
const MOST_SHOWN = 200;

export function Unattended({ project, go }: { project: string; go: Go }) {
  const { data, error } = useLive<AwayEntry[]>("away", { project }, REST_MS);
  if (!data) return error ? <p class="error">{error}</p> : null;
  const past = data.filter(({ outcome }) => outcome !== "due").sort((a, b) => b.at - a.at);
  const due = data.filter(({ outcome }) => outcome === "due").sort((a, b) => a.at - b.at);
  return (
    <main class="unattended">
      <Entries title="While you were away" entries={past} empty="Nothing ran unattended in the last seven days." />
      <Entries title="Due next" entries={due} empty="Nothing is scheduled.">
        <button type="button" title="New job (N)" onClick={() => go({ dialog: "job" })}>
          New job
        </button>
      </Entries>
    </main>
  );
}

export function CancelJob({ id }: { id: string }) {
  const cancel = () => request("cancel-job", { id }).then(() => confirm(`Cancelled ${id}.`), complain);
  return (
    <button type="button" aria-label={`Cancel ${id}`} onClick={cancel}>
      Cancel
    </button>
  );
}

function Entries(props: { title: string; entries: AwayEntry[]; empty: string; children?: ComponentChildren }) {
  const { title, entries, empty, children } = props;
  return (
    <section class="column" aria-label={title}>
      <h2>
        {title} <span class="count">{entries.length}</span> {children}
      </h2>
      <div class="lane">
        {entries.slice(0, MOST_SHOWN).map(({ outcome, title, at, project, job, facts = {}, detail }) => (
          <article key={`${at} ${job ?? facts.Task} ${outcome}`} class="panel entry">
            <header>
              <span class={`status ${outcome}`}>{outcome}</span>
              <h3>{title}</h3>
              <time>{[project, when(at)].filter(Boolean).join(" · ")}</time>
              {job && (outcome === "due" || outcome === "running") && <CancelJob id={job} />}
            </header>
            <Facts facts={facts} />
            {detail && <pre>{detail}</pre>}
          </article>
        ))}
        {entries.length > MOST_SHOWN && <p class="empty">"deskhand report --week" has the rest.</p>}
        {entries.length === 0 && <p class="empty">{empty}</p>}
      </div>
    </section>
  );
}
