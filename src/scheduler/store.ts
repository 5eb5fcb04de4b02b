import { existsSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { withOrigins } from "../messages/origins.ts";
import { openDatabase, transaction } from "../platform/database.ts";
import { Failure } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import type { Job, JobRun, JobStatus, NewJob } from "./job.ts";

const MIGRATIONS = [
  `CREATE TABLE jobs (
     id INTEGER PRIMARY KEY AUTOINCREMENT, status TEXT NOT NULL, description TEXT NOT NULL,
     created_at INTEGER NOT NULL, first_at INTEGER NOT NULL, next_at INTEGER, planned_at INTEGER NOT NULL,
     cron TEXT, zone TEXT NOT NULL,
     lane TEXT NOT NULL, timeout REAL NOT NULL, max_late REAL NOT NULL, repeatable INTEGER NOT NULL, spec TEXT NOT NULL);
   CREATE INDEX jobs_due ON jobs (next_at) WHERE next_at IS NOT NULL;
   CREATE INDEX jobs_planned ON jobs (planned_at) WHERE cron IS NOT NULL AND next_at IS NOT NULL;
   CREATE INDEX jobs_status ON jobs (status, next_at);
   CREATE TABLE runs (
     id INTEGER PRIMARY KEY AUTOINCREMENT, job INTEGER NOT NULL REFERENCES jobs, status TEXT NOT NULL,
     lane TEXT NOT NULL, attempt INTEGER NOT NULL, due_at INTEGER NOT NULL, started_at INTEGER, finished_at INTEGER,
     result TEXT, details TEXT NOT NULL DEFAULT '{}');
   CREATE INDEX runs_job ON runs (job, due_at);
   CREATE INDEX runs_open ON runs (status, lane, due_at) WHERE finished_at IS NULL;
   CREATE INDEX runs_finished ON runs (finished_at) WHERE finished_at IS NOT NULL;`,
];

export function jobsFile(home: string): string {
  return join(home, "jobs.db");
}

/** A run's details as they are stored: with the origins of its result, which `runs` takes out again. */
export function storedDetails(result: string, details: Record<string, unknown> = {}): string {
  return JSON.stringify(withOrigins(details, result));
}

/** An open connection to the jobs. How they move from state to state is in queue.ts. */
export class JobStore<Spec = unknown> {
  readonly now: () => number;
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(home: string, now: () => number = Date.now) {
    this.now = now;
    this.#database = openDatabase(jobsFile(home), "scheduler", MIGRATIONS);
    // If a power cut took back the record of a start, the job would start twice.
    this.#database.exec("PRAGMA synchronous = FULL");
  }

  /** For readers, who should not leave a database behind. */
  static existing<Spec>(home: string): JobStore<Spec> | undefined {
    return existsSync(jobsFile(home)) ? new JobStore(home) : undefined;
  }

  add({ description, next_at, cron, zone, lane, timeout, max_late, repeatable, spec }: NewJob<Spec>): Job<Spec> {
    const id = this.value(
      `INSERT INTO jobs (status, description, created_at, planned_at, first_at, next_at, cron, zone, lane, timeout,
         max_late, repeatable, spec) VALUES ('pending', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
      ...[description, this.now(), this.now(), next_at, next_at, cron, zone, lane, timeout, max_late],
      ...[Number(repeatable), JSON.stringify(spec)],
    );
    return this.job(Number(id));
  }

  /** By number, or by name as in `job_12`. */
  job(id: number | string): Job<Spec> {
    const number = /^(?:job[_ -]?|#)?(\d+)$/i.exec(String(id).normalize("NFKC").trim())?.[1];
    const [job] = this.jobs("WHERE id = ?", Number(number ?? 0));
    if (!job) throw new Failure("jobs.no_job", { id: oneLine(String(id), 60) });
    return job;
  }

  /** What is under way, then what is due soonest, then the newest of the rest. */
  list(statuses: readonly JobStatus[], limit: number): Job<Spec>[] {
    const open = (["running", "queued", "pending"] as const).filter((status) => statuses.includes(status));
    const ended = JSON.stringify(statuses.filter((status) => !open.some((other) => other === status)));
    return [
      ...open.flatMap((status) => this.jobs("WHERE status = ? ORDER BY next_at LIMIT ?", status, limit)),
      ...this.jobs("WHERE status IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT ?", ended, limit),
    ].slice(0, limit);
  }

  count(statuses: readonly JobStatus[]): number {
    const sql = "SELECT count(*) FROM jobs WHERE status IN (SELECT value FROM json_each(?))";
    return Number(this.value(sql, JSON.stringify(statuses)));
  }

  setSpec(id: number, spec: Spec): void {
    this.change("UPDATE jobs SET spec = ? WHERE id = ?", JSON.stringify(spec), id);
  }

  /** The newest first. */
  history(job: number, limit: number): JobRun[] {
    return this.runs("WHERE job = ? ORDER BY id DESC LIMIT ?", job, limit);
  }

  jobs(clause: string, ...values: SQLInputValue[]): Job<Spec>[] {
    return this.#prepared(`SELECT * FROM jobs ${clause}`)
      .all(...values)
      .map((row) => ({ ...row, repeatable: row.repeatable === 1, spec: JSON.parse(String(row.spec)) }) as Job<Spec>);
  }

  runs(clause: string, ...values: SQLInputValue[]): JobRun[] {
    return this.#prepared(`SELECT * FROM runs ${clause}`)
      .all(...values)
      .map((row) => {
        const { origins, ...details } = JSON.parse(String(row.details));
        return { ...row, details, ...(origins && { origins }) } as JobRun;
      });
  }

  /** The first column of the first row. */
  value(sql: string, ...values: SQLInputValue[]): unknown {
    return Object.values(this.#prepared(sql).get(...values) ?? {})[0] ?? undefined;
  }

  /** Returns how many rows changed. */
  change(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(...values).changes);
  }

  write<Result>(work: () => Result): Result {
    return transaction(this.#database, work);
  }

  close(): void {
    this.#database.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #prepared(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
