// Tries every claim on this PC, in a scratch folder that it removes.
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Setup } from "../config/load.ts";
import { realPath } from "../platform/paths.ts";
import { type Claim, type Line, tryClaim } from "./claim.ts";
import { heldFileClaim, pathClaims } from "./claims/files.ts";
import { interactiveClaim, killClaim, scriptClaim } from "./claims/processes.ts";
import { shellClaims } from "./claims/shell.ts";
import { tryDesktop } from "./desktop.ts";
import { knownShells } from "./shells.ts";
import { openWorkshop, type Workshop } from "./workshop.ts";

export function workshopClaims(shellProgram?: string): Claim<Workshop>[] {
  const shells = knownShells(shellProgram).flatMap(shellClaims);
  return [...shells, interactiveClaim, killClaim, scriptClaim, ...pathClaims, heldFileClaim];
}

/** The desktop comes first, so that the person has their mouse back soon. */
export async function* selfTest(setup: Setup, signal: AbortSignal): AsyncIterable<Line> {
  const scratch = realPath(mkdtempSync(join(tmpdir(), "deskhand-self-test-")));
  try {
    yield* tryDesktop(setup, scratch, signal);
    await using workshop = openWorkshop(scratch, setup.config);
    for (const claim of workshopClaims(setup.config.shell.program)) yield await tryClaim(claim, workshop, signal);
  } finally {
    // A folder that a virus scanner keeps from going is no reason to lose the results.
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
  }
}
