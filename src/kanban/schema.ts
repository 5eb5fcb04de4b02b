/**
 * A deleted task keeps its row, with the status 'deleted'. `rev` is the history entry that last changed a task,
 * which orders changes made within one second. The triggers keep counts and tag lookups independent of the board's size.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE tasks (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    project TEXT NOT NULL,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    status TEXT NOT NULL,
    blocked_reason TEXT,
    priority INTEGER NOT NULL,
    tags TEXT NOT NULL,
    parent_id TEXT,
    depends_on TEXT NOT NULL,
    summary TEXT,
    note TEXT,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    completed_at INTEGER,
    started_at INTEGER,
    seconds_spent INTEGER NOT NULL,
    agent_session TEXT NOT NULL,
    holder TEXT,
    numbers TEXT NOT NULL,
    rev INTEGER NOT NULL
  );
  CREATE INDEX tasks_by_change ON tasks (project, status, rev);
  CREATE INDEX tasks_by_priority ON tasks (project, status, priority);
  CREATE INDEX tasks_by_completion ON tasks (project, completed_at, rev) WHERE status = 'done';
  CREATE INDEX tasks_by_parent ON tasks (parent_id, status) WHERE parent_id IS NOT NULL;
  CREATE INDEX tasks_by_session ON tasks (agent_session);
  CREATE INDEX tasks_by_numbers ON tasks (project, parent_id, numbers, created_at);

  CREATE TABLE counts (project TEXT, status TEXT, n INTEGER NOT NULL, PRIMARY KEY (project, status)) WITHOUT ROWID;
  CREATE TABLE tagged (
    tag TEXT, project TEXT, status TEXT, rev INTEGER, task INTEGER NOT NULL, PRIMARY KEY (tag, project, status, rev)
  ) WITHOUT ROWID;
  CREATE TRIGGER task_added AFTER INSERT ON tasks BEGIN
    INSERT INTO counts VALUES (new.project, new.status, 1) ON CONFLICT DO UPDATE SET n = n + 1;
    INSERT INTO tagged SELECT value, new.project, new.status, new.rev, new.seq FROM json_each(new.tags);
  END;
  CREATE TRIGGER task_moved AFTER UPDATE OF status ON tasks BEGIN
    UPDATE counts SET n = n - 1 WHERE project = old.project AND status = old.status;
    INSERT INTO counts VALUES (new.project, new.status, 1) ON CONFLICT DO UPDATE SET n = n + 1;
  END;
  CREATE TRIGGER task_changed AFTER UPDATE OF rev ON tasks BEGIN
    DELETE FROM tagged WHERE tag IN (SELECT value FROM json_each(old.tags))
      AND project = old.project AND status = old.status AND rev = old.rev;
    INSERT INTO tagged SELECT value, new.project, new.status, new.rev, new.seq FROM json_each(new.tags);
  END;

  CREATE TABLE history (
    seq INTEGER PRIMARY KEY,
    task_id TEXT NOT NULL,
    at INTEGER NOT NULL,
    session TEXT NOT NULL,
    action TEXT NOT NULL,
    changes TEXT NOT NULL
  );
  CREATE INDEX history_by_task ON history (task_id);

  CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    label TEXT NOT NULL,
    machine TEXT NOT NULL,
    pid INTEGER NOT NULL,
    heartbeat_at INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    waiting_for TEXT,
    waiting_since INTEGER,
    closed INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX sessions_by_heartbeat ON sessions (heartbeat_at);

  CREATE TABLE activity (minute INTEGER, project TEXT, PRIMARY KEY (minute, project)) WITHOUT ROWID;
  `,
  `
  CREATE TABLE results (task_id TEXT PRIMARY KEY, review TEXT NOT NULL, result TEXT NOT NULL);
  CREATE INDEX results_waiting ON results (task_id) WHERE review = 'waiting';
  CREATE TRIGGER task_reopened AFTER UPDATE OF completed_at ON tasks WHEN new.completed_at IS NULL BEGIN
    UPDATE results SET review = 'sent back' WHERE task_id = new.id;
  END;

  CREATE TABLE workers (session TEXT PRIMARY KEY, number INTEGER NOT NULL, doing TEXT NOT NULL, task_id TEXT) WITHOUT ROWID;
  `,
];

/** It is no migration, since a release that does not know the table loses nothing, and must still open the board. */
export const ORIGINS_TABLE =
  "CREATE TABLE IF NOT EXISTS origins (owner TEXT, text TEXT, origins TEXT NOT NULL, PRIMARY KEY (owner, text))";
