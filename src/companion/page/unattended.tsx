/** @jsxImportSource preact */

import type { ComponentChildren } from "preact";
import type { AwayEntry } from "../../kanban/away.ts";
import { Facts } from "./fields.tsx";
import { useLive } from "./live.ts";
import { complain, confirm } from "./notice.tsx";
import type { Go } from "./place.ts";
import { request } from "./server.ts";
import { when } from "./time.ts";
import { words } from "./words.ts";

const REST_MS = 500;
const MOST_SHOWN = 200;

export function Unattended({ project, go }: { project: string; go: Go }) {
  const { data, error } = useLive<AwayEntry[]>("away", { project }, REST_MS);
  if (!data) return error ? <p class="error">{error}</p> : null;
  const past = data.filter(({ outcome }) => outcome !== "due").sort((a, b) => b.at - a.at);
  const due = data.filter(({ outcome }) => outcome === "due").sort((a, b) => a.at - b.at);
  return (
    <main class="unattended">
      <Entries title={words.whileAway} entries={past} empty={words.nothingRan} />
      <Entries title={words.dueNext} entries={due} empty={words.nothingDue}>
        <button type="button" title={`${words.newJob} (N)`} onClick={() => go({ dialog: "job" })}>
          {words.newJob}
        </button>
      </Entries>
    </main>
  );
}

export function CancelJob({ id }: { id: string }) {
  const cancel = () => request("cancel-job", { id }).then(() => confirm(words.cancelled(id)), complain);
  return (
    <button type="button" aria-label={words.cancelJob(id)} onClick={cancel}>
      {words.cancel}
    </button>
  );
}

function named(facts: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(facts).map(([label, value]) => [words.nameOf(label), value]));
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
              <span class={`status ${outcome}`}>{words.nameOf(outcome)}</span>
              <h3>{title}</h3>
              <time>{[project, when(at)].filter(Boolean).join(" · ")}</time>
              {job && (outcome === "due" || outcome === "running") && <CancelJob id={job} />}
            </header>
            <Facts facts={named(facts)} />
            {detail && <pre>{detail}</pre>}
          </article>
        ))}
        {entries.length > MOST_SHOWN && <p class="empty">{words.restInReport}</p>}
        {entries.length === 0 && <p class="empty">{empty}</p>}
      </div>
    </section>
  );
}
