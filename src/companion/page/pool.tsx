/** @jsxImportSource preact */

import { useState } from "preact/hooks";
import type { PoolDetail, PoolOverview, PoolSummary } from "../../runs/pool/view.ts";
import { Facts } from "./fields.tsx";
import { useLive, usePolling } from "./live.ts";
import type { Go } from "./place.ts";
import { when } from "./time.ts";
import { CancelJob } from "./unattended.tsx";
import { words } from "./words.ts";

/** Other PCs' changes are not pushed, so this view asks. */
const POLL_MS = 2000;
const OPEN = ["pending", "queued", "running"];

export function PoolView({ go }: { go: Go }) {
  usePolling(POLL_MS);
  const { data, error } = useLive<PoolOverview>("pool", {});
  return (
    <>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      {data && (
        <main class="unattended pool">
          <section class="column" aria-label={words.jobs}>
            <h2>
              {words.jobs} <span class="count">{words.number(data.total)}</span>
              <button type="button" title={`${words.newJob} (N)`} onClick={() => go({ dialog: "job" })}>
                {words.newJob}
              </button>
            </h2>
            <div class="lane">
              {data.jobs.map((job) => (
                <Job key={job.job_id} job={job} />
              ))}
              {data.total > data.jobs.length && <p class="empty">{words.restInList}</p>}
              {data.total === 0 && <p class="empty">{words.noPoolJobs}</p>}
            </div>
          </section>
          <section class="column queues" aria-label={words.queues}>
            <h2>
              {words.queues} <span class="count">{words.poolAt(data.name)}</span>
            </h2>
            <div class="lane">
              {data.queues.map((queue) => (
                <Queue key={queue.name} {...queue} />
              ))}
              {data.queues.length === 0 && <p class="empty">{words.noQueues}</p>}
            </div>
          </section>
        </main>
      )}
    </>
  );
}

function Queue({ name, counts, workers }: PoolOverview["queues"][number]) {
  return (
    <article class="panel entry">
      <header>
        <h3>{name}</h3>
        {counts.map(({ status, n }) => (
          <span key={status} class={`status ${status}`}>
            {words.jobCount(n, status)}
          </span>
        ))}
      </header>
      {workers.map((worker) => (
        <p key={worker.name} class="worker">
          <b>{worker.name}</b> {worker.doing} <span class="hint">{words.workerMay(["read", ...worker.allow])}</span>
        </p>
      ))}
      {workers.length === 0 && <p class="reason">{words.noWorker}</p>}
    </article>
  );
}

function Job({ job: { job_id: id, status, description, queue, scheduled_at } }: { job: PoolSummary }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <article class="panel entry">
      <header>
        <span class={`status ${status}`}>{words.nameOf(status)}</span>
        <h3>{description}</h3>
        <time>{[id, queue, when(Date.parse(scheduled_at) / 1000)].join(" · ")}</time>
        {OPEN.includes(status) && <CancelJob id={id} />}
        <button type="button" aria-label={words.detailsOf(id)} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {words.details}
        </button>
      </header>
      {isOpen && <JobDetails id={id} />}
    </article>
  );
}

function JobDetails({ id }: { id: string }) {
  const { data: job } = useLive<PoolDetail & { log: string }>("pool-job", { id });
  if (!job) return null;
  return (
    <>
      <Facts
        facts={{ [words.addedOn]: job.added_by, [words.result]: job.result ?? (job.rows && words.rows(job.rows)) }}
      />
      {job.log && <pre>{job.log}</pre>}
    </>
  );
}
