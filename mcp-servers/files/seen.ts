import { hashOf } from "../../src/checkpoints/state.ts";
import { Failure } from "../../src/platform/errors.ts";
import type { CallContext } from "../kit/tool.ts";
import type { Place } from "./locate.ts";

/** Files above this are read in pieces, and cannot be edited. */
export const MAX_EDIT_BYTES = 16 * 1024 * 1024;

/** Lines that the model was shown. `last` is infinite where they reach the end of the file. */
export interface LineRange {
  first: number;
  last: number;
}

export const WHOLE_FILE: LineRange = { first: 1, last: Number.POSITIVE_INFINITY };

interface Sighting {
  /** Of the content as the model last read or wrote it. */
  hash: string;
  ranges: LineRange[];
}

type Reader = Pick<CallContext, "session" | "delegate" | "attached">;

/** By session and path, since a new conversation has read nothing. */
const sightings = new Map<string, Sighting>();

const keyOf = (path: string, { session, delegate = "" }: Reader): string => `${session}\0${delegate}\0${path}`;

function sightingOf(path: string, hash: string, reader: Reader): Sighting | undefined {
  return reader.attached?.[path] === hash ? { hash, ranges: [WHOLE_FILE] } : sightings.get(keyOf(path, reader));
}

/** Notes the content that the model now knows of, and which of its lines it has seen. */
export function remember(path: string, bytes: Uint8Array, shown: LineRange[], reader: Reader): void {
  const hash = hashOf(bytes);
  const earlier = sightingOf(path, hash, reader);
  sightings.set(keyOf(path, reader), { hash, ranges: [...(earlier?.hash === hash ? earlier.ranges : []), ...shown] });
}

export function forget(path: string, reader: Reader): void {
  sightings.delete(keyOf(path, reader));
}

export function rememberMove(from: string, to: string, reader: Reader): void {
  const sighting = sightings.get(keyOf(from, reader));
  forget(from, reader);
  forget(to, reader);
  if (sighting) sightings.set(keyOf(to, reader), sighting);
}

export function hasChangedSinceRead(path: string, hash: string, reader: Reader): boolean {
  const sighting = sightingOf(path, hash, reader);
  return sighting !== undefined && sighting.hash !== hash;
}

export function checkUnchanged({ path, name }: Place, hash: string, reader: Reader): void {
  if (hasChangedSinceRead(path, hash, reader)) throw new Failure("files.changed_since_read", { name });
}

/** The first line of this content that the model has not seen, or nothing where it has seen them all. */
export function firstUnreadLine(path: string, hash: string, reader: Reader): number | undefined {
  const sighting = sightingOf(path, hash, reader);
  let next = 1;
  for (const { first, last } of sighting?.hash === hash ? sighting.ranges.toSorted((a, b) => a.first - b.first) : []) {
    if (first <= next) next = Math.max(next, last + 1);
  }
  return Number.isFinite(next) ? next : undefined;
}
