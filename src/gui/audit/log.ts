import { appendFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, unlessMissing } from "../../platform/errors.ts";
import { ensureFolder, homeFolder } from "../../platform/home.ts";
import type { Pixels } from "../../platform/pixels.ts";
import { checkVersion } from "../../platform/stored.ts";
import { readText } from "../../platform/text.ts";
import { encodePng } from "../../vision/codec.ts";
import type { Shot } from "../see/view.ts";
import type { AuditRecord, Picture } from "./record.ts";

const VERSION = 1;
const LOG = "log.jsonl";
/** Pruning goes this far under the limit, so that it is not needed again at the next action. */
const PRUNED_SHARE = 0.8;

export function auditFolder(session: string, home = homeFolder()): string {
  if (!/^\w[\w.-]*$/.test(session)) throw new Failure(`"${session}" is not the id of a run.`);
  return join(home, "audit", session);
}

/** The runs that used the desktop, the newest first. */
export function listRuns(home = homeFolder()): { session: string; folder: string; time: Date }[] {
  const root = join(home, "audit");
  return (unlessMissing(() => readdirSync(root)) ?? [])
    .flatMap((session) => {
      const time = unlessMissing(() => statSync(join(root, session, LOG)).mtime);
      return time ? [{ session, folder: join(root, session), time }] : [];
    })
    .sort((a, b) => b.time.getTime() - a.time.getTime());
}

export function readAudit(session: string, home = homeFolder()): AuditRecord[] {
  const path = join(auditFolder(session, home), LOG);
  return (unlessMissing(() => readText(path)) ?? "").split("\n").flatMap((line) => {
    const record = parseLine(line);
    if (record) checkVersion(path, record.version, VERSION);
    return record ?? [];
  });
}

/** A crash can leave half a line, which must not hide the others. */
function parseLine(line: string): AuditRecord | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}

export class AuditLog {
  readonly #home: string;
  readonly #folder: string;
  #used: number | undefined;
  #count = 0;

  constructor(session: string, home: string) {
    this.#home = home;
    this.#folder = auditFolder(session, home);
  }

  /** Throws where the log cannot be written, so that no action is taken that could not be recorded. */
  open(): void {
    appendFileSync(join(ensureFolder(this.#folder), LOG), "", { mode: 0o600 });
  }

  async savePicture(shot: Shot | undefined): Promise<Picture | undefined> {
    return shot && { file: this.#save("picture", await encodePng(shot.pixels)), box: shot.box };
  }

  async saveTemplate(pixels: Pixels, scale: number): Promise<string> {
    return join(this.#folder, this.#save("template", await encodePng(pixels, { scale })));
  }

  append(record: Omit<AuditRecord, "version">, megabytes: number): void {
    const line = `${JSON.stringify({ version: VERSION, ...record })}\n`;
    appendFileSync(join(this.#folder, LOG), line);
    this.#grow(Buffer.byteLength(line));
    const limit = megabytes * 1e6;
    if (this.#used === undefined || this.#used > limit) this.#used = prune(this.#home, this.#folder, limit);
  }

  #save(kind: string, bytes: Buffer): string {
    const name = `${kind}-${Date.now()}-${++this.#count}.png`;
    writeFileSync(join(this.#folder, name), bytes, { mode: 0o600 });
    this.#grow(bytes.length);
    return name;
  }

  #grow(bytes: number): void {
    if (this.#used !== undefined) this.#used += bytes;
  }
}

/** Removes the oldest pictures, and only then the oldest runs. Returns the bytes that remain. */
function prune(home: string, current: string, limit: number): number {
  const runs = listRuns(home)
    .reverse()
    .map(({ folder }) => ({ folder, files: filesIn(folder) }));
  let used = runs.flatMap(({ files }) => files).reduce((sum, { size }) => sum + size, 0);
  if (used <= limit) return used;
  const pictures = runs.flatMap(({ files }) => files.filter(({ isPicture }) => isPicture));
  const rest = runs
    .filter(({ folder }) => folder !== current)
    .map(({ folder, files }) => ({ path: folder, size: files.reduce((n, f) => n + (f.isPicture ? 0 : f.size), 0) }));
  for (const { path, size } of [...pictures, ...rest]) {
    if (used <= limit * PRUNED_SHARE) break;
    rmSync(path, { recursive: true, force: true });
    used -= size;
  }
  return used;
}

function filesIn(folder: string): { path: string; size: number; isPicture: boolean }[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).sort().map((name) => {
    const path = join(folder, name);
    return { path, size: statSync(path, { throwIfNoEntry: false })?.size ?? 0, isPicture: name.startsWith("picture-") };
  });
}
