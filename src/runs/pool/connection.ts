// The connection to the pool's PostgreSQL, and pg-boss on it.

import { setTimeout as sleep } from "node:timers/promises";
import { type Db, PgBoss } from "pg-boss";
import { sentence } from "../../messages/index.ts";
import { codeOf, Failure, messageOf, UsageError } from "../../platform/errors.ts";
import { checkVersion } from "../../platform/stored.ts";
import { poolAddress } from "./address.ts";
import { MIGRATIONS, SCHEMA } from "./schema.ts";

const RETRY_MS = 1000;
/** A cable that is pulled gives no error, so a statement that takes longer counts as a lost connection. */
const STATEMENT_MS = 30_000;
const NO_PRIVILEGE = "42501";
/** The network's errors, and PostgreSQL's for a connection, a lack of resources, a shutdown, a deadlock and a standby. */
const PASSING_CODE =
  /^(E(CONN|HOST|NET|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|ADDRNOTAVAIL|NOENT)|08|53|57|40|55P03|25P03|25006)/;
/** The driver gives these no code. */
const PASSING_MESSAGE = /connection terminated|connection error|not queryable|timeout|timed out/i;

/** Statements, either each on its own or within one transaction. */
export interface Sql {
  <Row>(text: string, ...values: unknown[]): Promise<Row[]>;
  /** Makes a call of pg-boss a part of the same transaction. */
  db: Db;
}

function sqlOn(db: Db): Sql {
  // PostgreSQL's text cannot hold a NUL, which a program's output may.
  const storable = (value: unknown) => (typeof value === "string" ? value.replaceAll("\0", "") : value);
  const run = async (text: string, ...values: unknown[]) => (await db.executeSql(text, values.map(storable))).rows;
  return Object.assign(run, { db });
}

export class Pool {
  readonly boss: PgBoss;
  readonly sql: Sql;
  /** The server and the database, without the password. */
  readonly name: string;

  private constructor(address: string, name: string, createSchema: boolean) {
    const driver = { query_timeout: STATEMENT_MS, idle_in_transaction_session_timeout: STATEMENT_MS, keepAlive: true };
    this.boss = new PgBoss({
      ...driver,
      ...{ connectionString: address, application_name: "deskhand", max: 1, schema: SCHEMA, createSchema },
      // A worker calls `supervise` itself, since it must not do so just after an outage.
      ...{ supervise: false, monitorIntervalSeconds: 2, reindex: false, monitorVacuum: false },
      ...{ schedule: false, registerInstance: false, openTelemetry: { enabled: false } },
    });
    // These come from idle connections. The next statement meets the same fault, and reports it.
    this.boss.on("error", () => {});
    this.sql = sqlOn(this.boss.getDb());
    this.name = name;
  }

  /** Connects, and makes or updates the tables. */
  static async open(address = poolAddress()): Promise<Pool> {
    if (!address) throw new UsageError("pool.no_address");
    const url = URL.parse(address);
    if (!url || !/^postgres(ql)?:$/.test(url.protocol)) throw new UsageError("pool.bad_address");
    const name = `${url.host}${url.pathname}`;
    const start = async (createSchema: boolean) => {
      const pool = new Pool(address, name, createSchema);
      try {
        await pool.boss.start();
        await pool.#migrate();
        return pool;
      } catch (error) {
        await pool.close();
        throw error;
      }
    };
    // A role with few rights has been given the schema, and may not even ask to create it.
    return start(true)
      .catch((error) =>
        codeOf(error) === NO_PRIVILEGE ? start(false).catch(() => Promise.reject(error)) : Promise.reject(error),
      )
      .catch((error) => Promise.reject(explained(error, name)));
  }

  /** All or nothing. `work` must use only the `sql` that it is given, since there is one connection. */
  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const handle = await (this.sql.db as Required<Db>).beginTransaction();
    try {
      const result = await work(sqlOn(handle.db));
      await handle.commit();
      return result;
    } catch (error) {
      await handle.rollback();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.boss.stop({ graceful: false }).catch(() => {});
  }

  async #migrate(): Promise<void> {
    const versionIn = async (sql: Sql): Promise<number> => {
      const exists = "SELECT 1 FROM pg_tables WHERE schemaname = $1 AND tablename = 'pool_version'";
      if ((await sql(exists, SCHEMA)).length === 0) return 0;
      return (await sql<{ version: number }>("SELECT version FROM deskhand.pool_version"))[0]?.version ?? 0;
    };
    if ((await versionIn(this.sql)) === MIGRATIONS.length) return;
    await this.transaction(async (sql) => {
      await sql("SELECT pg_advisory_xact_lock(hashtext('deskhand.pool_version'))");
      const version = await versionIn(sql);
      checkVersion(this.name, version, MIGRATIONS.length);
      if (version === 0) await sql("CREATE TABLE deskhand.pool_version AS SELECT 0 AS version");
      for (const step of MIGRATIONS.slice(version)) await sql(step);
      await sql("UPDATE deskhand.pool_version SET version = $1", MIGRATIONS.length);
    });
  }
}

/** For a command that connects, does one thing and ends. */
export async function withPool<Result>(work: (pool: Pool) => Promise<Result>): Promise<Result> {
  const pool = await Pool.open();
  try {
    return await work(pool);
  } catch (error) {
    throw isOutage(error) ? explained(error, pool.name) : error;
  } finally {
    await pool.close();
  }
}

/** Whether trying again later may help. */
function isOutage(error: unknown): boolean {
  if (error instanceof Failure) return error.code === "pool.unreachable";
  const code = codeOf(error);
  return code ? PASSING_CODE.test(code) : PASSING_MESSAGE.test(messageOf(error));
}

export function explained(error: unknown, pool: string): Failure {
  if (error instanceof Failure) return error;
  const cause = (messageOf(error) || (codeOf(error) ?? "")).replace(/\.$/, "");
  return isOutage(error)
    ? new Failure("pool.unreachable", { pool, cause })
    : new Failure("pool.refused", { pool, cause });
}

/** Waits out lost connections, and says once when one is lost and once when it is back. */
export class Patience {
  readonly #say: (line: string) => void;
  #isLost = false;
  /** When the connection was last found lost, by `performance.now()`. */
  lostAt = performance.now();

  constructor(say: (line: string) => void) {
    this.#say = say;
  }

  /** `work` may have been committed although it failed, so doing it twice must be harmless. */
  async insist<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    for (; ; await sleep(RETRY_MS, undefined, { signal })) {
      try {
        const result = await work();
        if (this.#isLost) this.#say(sentence("pool.answers_again"));
        this.#isLost = false;
        return result;
      } catch (error) {
        if (!isOutage(error)) throw error;
        const cause = error instanceof Failure ? error.data.cause : messageOf(error) || codeOf(error);
        if (!this.#isLost) this.#say(sentence("pool.waiting", { cause: String(cause) }));
        this.#isLost = true;
        this.lostAt = performance.now();
      }
    }
  }
}
