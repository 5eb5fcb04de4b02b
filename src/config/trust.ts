import { createHash } from "node:crypto";
import { absolutePath, isInside, realPath } from "../platform/paths.ts";
import { updateDecisions } from "./decisions.ts";
import type { Layer } from "./schema.ts";

/** The part of a project's settings that waits for the user's trust. */
export interface Untrusted {
  files: string[];
  /** Those settings as YAML, to show the user what they would do. */
  settings: string;
  hash: string;
}

/** Splits a project's settings. The risky ones can start a program, widen a permission or redirect the model. */
export function splitByRisk(layer: Layer, project: string): { safe: Layer; risky: Layer } {
  const { version, language, limits, files, permissions: { allow, deny } = {}, docs, ...rest } = layer;
  // The path as written is checked first, because resolving \\host\share would make Windows sign in to that host.
  const staysInside = docs?.folders
    ?.map((folder) => absolutePath(project, folder))
    .every((path) => isInside(project, path) && isInside(project, realPath(path)));
  return {
    safe: { version, language, limits, files, permissions: { deny }, ...(staysInside && { docs }) },
    risky: { ...rest, ...(allow?.length && { permissions: { allow } }), ...(docs && !staysInside && { docs }) },
  };
}

export async function describeRisk(files: string[], risky: Layer): Promise<Untrusted> {
  const { stringify } = await import("yaml");
  const hash = createHash("sha256").update(JSON.stringify(risky)).digest("hex");
  return { files, settings: stringify(risky), hash };
}

export function trust(home: string, project: string, { hash }: Untrusted): void {
  updateDecisions(home, project, () => ({ trusted: hash }));
}
