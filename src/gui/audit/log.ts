import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, Failure, unlessMissing } from "../../platform/errors.ts";
import { ensureFolder, homeFolder } from "../../platform/home.ts";
import { appendJsonLines, readJsonLines } from "../../platform/json-lines.ts";
import type { Pixels } from "../../platform/pixels.ts";
import { checkVersion } from "../../platform/stored.ts";
import { Refused } from "../../policy/authorize.ts";
import { encodePng } from "../../vision/codec.ts";
import { type Remark, remark, withNote } from "../remark.ts";
import type { Shot } from "../see/view.ts";
import type { Outcome } from "../types.ts";
import { prune } from "./prune.ts";
import type { AuditRecord, Picture } from "./record.ts";

const VERSION = 1;
const LOG = "log.jsonl";
export const FLOW_LOG = "flow.jsonl";

export function auditFolder(session: string, home = homeFolder()): string {
  if (!/^\w[\w.-]*$/.test(session)) throw new Failure("gui.bad_run_id", { session });
  return join(home, "audit", session);
}

/** The runs that used the desktop or tried to, the newest first. */
export function listRuns(home = homeFolder()): { session: string; folder: string; time: Date }[] {
  const root = join(home, "audit");
  return (unlessMissing(() => readdirSync(root)) ?? [])
    .flatMap((session) => {
      const written = (name: string) => unlessMissing(() => statSync(join(root, session, name)).mtime);
      const time = written(LOG) ?? written(FLOW_LOG);
      return time ? [{ session, folder: join(root, session), time }] : [];
    })
    .sort((a, b) => b.time.getTime() - a.time.getTime());
}

/** One record for each action, in the order that they began. */
export function readAudit(session: string, home = homeFolder()): AuditRecord[] {
  const path = join(auditFolder(session, home), LOG);
  const records = new Map<string | number, AuditRecord>();
  for (const [index, record] of readJsonLines<AuditRecord>(path).entries()) {
    checkVersion(path, record.version, VERSION);
    records.set(record.id ?? index, record);
  }
  return [...records.values()];
}

/** What is known of an action before anything is done. */
export type ActionStart = Pick<AuditRecord, "id" | "time" | "turn" | "origin" | "action" | "summary">;

export class AuditLog {
  readonly #home: string;
  readonly #folder: string;
  /** The bytes that all runs take, once they have been counted. */
  #used: number | undefined;
  #count = 0;

  constructor(session: string, home: string) {
    this.#home = home;
    this.#folder = auditFolder(session, home);
  }

  /** Logs that an action begins. Throws `Refused` where it cannot, so that nothing is done without a record. */
  begin(asked: Omit<ActionStart, "id" | "time">): ActionStart {
    const start = { id: randomUUID(), time: new Date().toISOString(), ...asked };
    const note = remark("gui.unfinished");
    const unknown = { message: note.message, ...note.toJSON(), waits: [], retries: 0, ms: 0, waitedMs: 0 };
    this.#orRefuse(() => this.#append({ ...start, status: "unfinished", ...unknown }));
    return start;
  }

  /** Logs how an action ended. That cannot be taken back, so what could not be written is returned, not thrown. */
  async finish(
    start: ActionStart,
    outcome: Outcome & Pick<AuditRecord, "origins">,
    shots: { before?: Shot; after?: Shot },
    megabytes: number,
  ): Promise<Remark | undefined> {
    let problem: Remark | undefined;
    const save = (shot: Shot | undefined) =>
      this.savePicture(shot).catch((error) => {
        problem = remark("gui.picture_not_saved", { cause: error as Error });
        return undefined;
      });
    const [before, after] = await Promise.all([save(shots.before), save(shots.after)]);
    try {
      this.#append({ ...start, before, after, ...withNote(outcome, problem) });
    } catch (error) {
      problem = remark("gui.end_not_logged", { cause: error as Error });
    }
    this.#keepWithin(megabytes * 1e6);
    return problem;
  }

  async savePicture(shot: Shot | undefined): Promise<Picture | undefined> {
    return shot && { file: this.#save("picture", await encodePng(shot.pixels)), box: shot.box };
  }

  /** A template is cut before the input is sent, so an action can still be refused here. */
  async saveTemplate(pixels: Pixels, scale: number): Promise<string> {
    const png = await encodePng(pixels, { scale });
    return join(
      this.#folder,
      this.#orRefuse(() => this.#save("template", png)),
    );
  }

  #orRefuse<T>(write: () => T): T {
    try {
      return write();
    } catch (error) {
      throw new Refused("gui.log_unwritable", { path: this.#folder, cause: error as Error });
    }
  }

  #append(record: Omit<AuditRecord, "version">): void {
    const line = { version: VERSION, ...record };
    appendJsonLines(join(ensureFolder(this.#folder), LOG), [line]);
    this.#grow(Buffer.byteLength(JSON.stringify(line)) + 1);
  }

  #keepWithin(limit: number): void {
    if (this.#used !== undefined && this.#used <= limit) return;
    try {
      const oldestFirst = listRuns(this.#home)
        .reverse()
        .map(({ folder }) => folder);
      this.#used = prune(oldestFirst, this.#folder, limit);
    } catch (error) {
      // Another program may hold an old picture. The next action tries again.
      if (codeOf(error) === undefined) throw error;
    }
  }

  #save(kind: string, bytes: Buffer): string {
    const name = `${kind}-${Date.now()}-${++this.#count}.png`;
    const path = join(ensureFolder(this.#folder), name);
    try {
      writeFileSync(path, bytes, { mode: 0o600 });
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
    this.#grow(bytes.length);
    return name;
  }

  #grow(bytes: number): void {
    if (this.#used !== undefined) this.#used += bytes;
  }
}
