import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, globSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * A PostgreSQL of its own on loopback, from Debian's package. Put the suite in `describeWith(["postgresql"], …)`.
 * `prepare` may write into its data folder before it starts. The caller removes it.
 */
export async function startPostgres(prepare = (_data: string, _own: (path: string) => void) => {}) {
  const bin = globSync("/usr/lib/postgresql/*/bin/initdb").sort().at(-1).replace("/initdb", "");
  const root = mkdtempSync(join(tmpdir(), "deskhand-postgres-"));
  const data = join(root, "data");
  // It refuses to run as root.
  const idOf = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  const own = (path) => user && chownSync(path, user.uid, user.gid);
  own(root);
  const options = { ...user, cwd: root, env: { LANG: "C.UTF-8" } };
  const run = (program, args) => promisify(execFile)(join(bin, program), args, options);
  await run("initdb", ["-D", data, "-U", "postgres", "--auth=trust", "--no-sync", "-E", "UTF8"]);
  prepare(data, own);
  const port = await freePort();
  let server: ReturnType<typeof spawn> | undefined;
  let databases = 0;

  const postgres = {
    port,
    async start() {
      server = spawn(join(bin, "postgres"), ["-D", data, "-p", String(port), "-h", "127.0.0.1", "-k", root], options);
      let log = "";
      await new Promise((resolve, reject) => {
        server.once("exit", () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
        server.stderr.on("data", (text) => {
          log = (log + text).slice(-4000);
          if (log.includes("ready to accept connections")) resolve(undefined);
        });
      });
    },
    /** SIGINT is an orderly shutdown. After SIGQUIT it has to recover, as from a crash. */
    async stop(signal: "SIGINT" | "SIGQUIT" = "SIGINT") {
      if (server?.exitCode === null && server.kill(signal)) await once(server, "exit");
    },
    /** Runs psql as the superuser, and gives what it printed. Each statement is a transaction of its own. */
    async psql(database: string, ...statements: string[]) {
      const args = ["-h", root, "-p", String(port), "-U", "postgres", "-d", database, "-AtX", "-v", "ON_ERROR_STOP=1"];
      return (await run("psql", [...args, ...statements.flatMap((statement) => ["-c", statement])])).stdout.trim();
    },
    /** An empty database, as a value for DESKHAND_POOL. */
    async newPool() {
      const name = `pool${++databases}`;
      await postgres.psql("postgres", `CREATE DATABASE ${name}`);
      return `postgres://postgres:s3cret-of-the-pool@127.0.0.1:${port}/${name}`;
    },
    async remove() {
      await postgres.stop("SIGQUIT");
      rmSync(root, { recursive: true, force: true });
    },
  };
  await postgres.start();
  return postgres;
}
