/** @jsxImportSource preact */
import { useState } from "preact/hooks";
import { rowsText } from "../../runs/pool/rows.ts";
import type { PoolDetail, PoolOverview, PoolSummary } from "../../runs/pool/view.ts";
import { Facts } from "./fields.tsx";
import { useLive, usePolling } from "./live.ts";
import type { Go } from "./place.ts";
import { when } from "./time.ts";
import { CancelJob } from "./unattended.tsx";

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
          <section class="column" aria-label="Jobs">
            <h2>
              Jobs <span class="count">{data.total.toLocaleString()}</span>
              <button type="button" title="New job (N)" onClick={() => go({ dialog: "job" })}>
                New job
              </button>
            </h2>
            <div class="lane">
              {data.jobs.map((job) => (
                <Job key={job.job_id} job={job} />
              ))}
              {data.total > data.jobs.length && <p class="empty">"deskhand job list --queue NAME" has the rest.</p>}
              {data.total === 0 && <p class="empty">A job that is added with a queue shows here, from any PC.</p>}
            </div>
          </section>
          <section class="column queues" aria-label="Queues">
            <h2>
              Queues <span class="count">at {data.name}</span>
            </h2>
            <div class="lane">
              {data.queues.map((queue) => (
                <Queue key={queue.name} {...queue} />
              ))}
              {data.queues.length === 0 && <p class="empty">"deskhand worker --queue NAME" starts a worker.</p>}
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
            {n.toLocaleString()} {status}
          </span>
        ))}
      </header>
      {workers.map((worker) => (
        <p key={worker.name} class="worker">
          <b>{worker.name}</b> {worker.doing} <span class="hint">(may {["read", ...worker.allow].join(", ")})</span>
        </p>
      ))}
      {workers.length === 0 && <p class="reason">No worker takes its jobs.</p>}
    </article>
  );
}

function Job({ job: { job_id: id, status, description, queue, scheduled_at } }: { job: PoolSummary }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <article class="panel entry">
      <header>
        <span class={`status ${status}`}>{status}</span>
        <h3>{description}</h3>
        <time>{[id, queue, when(Date.parse(scheduled_at) / 1000)].join(" · ")}</time>
        {OPEN.includes(status) && <CancelJob id={id} />}
        <button type="button" aria-label={`Details of ${id}`} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Details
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
      <Facts facts={{ "Added on": job.added_by, Result: job.result ?? (job.rows && rowsText(job.rows)) }} />
      {job.log && <pre>{job.log}</pre>}
    </>
  );
}
