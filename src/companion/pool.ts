import type { Wording } from "../kanban/wording.ts";
import { poolAddress } from "../runs/pool/address.ts";
import type { Pool } from "../runs/pool/connection.ts";

const JOBS_SHOWN = 100;
/** The connection is given back when nobody has looked for this long. */
const IDLE_MS = 30_000;

type View = typeof import("../runs/pool/view.ts");

/** The page's way to the pool. Nothing of the pool is loaded until somebody looks at it. */
export class PoolLink {
  #address = poolAddress();
  #pool: Promise<Pool> | undefined;
  #timer: NodeJS.Timeout | undefined;

  get address(): string | undefined {
    return this.#address;
  }

  /** This process may have been started without the address, which `deskhand board` then hands to it. */
  set address(address: string) {
    if (address !== this.#address) this.close();
    this.#address = address;
  }

  async overview({ tell }: Wording) {
    const overview = await this.#use((view, pool) => view.overview(pool, JOBS_SHOWN));
    return {
      ...overview,
      queues: overview.queues.map((queue) => ({
        ...queue,
        workers: queue.workers.map((worker) => ({ ...worker, doing: tell(worker.doing) })),
      })),
    };
  }

  job(id: number, { tell }: Wording) {
    return this.#use(async (view, pool) => ({
      ...(await view.poolJobStatus(pool, id, tell)),
      log: await view.poolJobLog(pool, id, tell),
    }));
  }

  cancel(id: number) {
    return this.#use((view, pool) => view.cancelAndWait(pool, id));
  }

  close(): void {
    void this.#pool?.then((pool) => pool.close()).catch(() => {});
    this.#pool = undefined;
  }

  async #use<Result>(work: (view: View, pool: Pool) => Promise<Result>): Promise<Result> {
    const [connection, view] = await Promise.all([
      import("../runs/pool/connection.ts"),
      import("../runs/pool/view.ts"),
    ]);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(), IDLE_MS).unref();
    this.#pool ??= connection.Pool.open(this.#address);
    const pool = await this.#pool.catch((error) => {
      this.#pool = undefined;
      throw error;
    });
    return work(view, pool).catch((error) => Promise.reject(connection.explained(error, pool.name)));
  }
}
