/** It holds pg-boss's tables and ours. */
export const SCHEMA = "deskhand";

/**
 * pg-boss hands a job to one worker at a time, and to another when the heartbeats stop. These tables record what then
 * happened. `MIGRATIONS[n]` takes them from version n to n + 1, so a released entry never changes.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE deskhand.pool_jobs (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Chosen by whoever adds it, who may not learn whether the commit arrived, and tries again.
    key uuid NOT NULL UNIQUE,
    queue text NOT NULL,
    lane text NOT NULL,
    description text NOT NULL,
    spec text NOT NULL,
    status text NOT NULL DEFAULT 'queued',
    result text,
    added_by text NOT NULL,
    due_at timestamptz NOT NULL,
    latest_at timestamptz NOT NULL,
    finished_at timestamptz,
    retries integer NOT NULL,
    lease integer NOT NULL,
    row_count integer,
    -- What the result file needs besides the rows, as JSON.
    sheet text
  );
  CREATE INDEX ON deskhand.pool_jobs (queue, status);
  CREATE INDEX ON deskhand.pool_jobs (finished_at);

  CREATE TABLE deskhand.pool_runs (
    id uuid PRIMARY KEY,
    job integer NOT NULL REFERENCES deskhand.pool_jobs ON DELETE CASCADE,
    -- The id of the pg-boss job by which it reached its worker.
    ticket uuid NOT NULL,
    worker_id uuid NOT NULL,
    worker text NOT NULL,
    status text NOT NULL DEFAULT 'running',
    started_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    seen_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    result text,
    details text NOT NULL DEFAULT '{}'
  );
  CREATE INDEX ON deskhand.pool_runs (job);

  CREATE TABLE deskhand.pool_logs (
    run uuid REFERENCES deskhand.pool_runs ON DELETE CASCADE,
    part integer,
    text text NOT NULL,
    PRIMARY KEY (run, part)
  );

  CREATE TABLE deskhand.pool_rows (
    job integer REFERENCES deskhand.pool_jobs ON DELETE CASCADE,
    number integer,
    input text NOT NULL,
    status text NOT NULL,
    tries integer NOT NULL DEFAULT 0,
    run uuid,
    outcome text,
    PRIMARY KEY (job, number)
  );
  CREATE INDEX ON deskhand.pool_rows (job, status, number);

  CREATE TABLE deskhand.pool_workers (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    queue text NOT NULL,
    allow text[] NOT NULL,
    has_desktop boolean NOT NULL,
    doing text NOT NULL,
    seen_at timestamptz NOT NULL
  );
  `,
];
