// `deskhand flow record`.

import { existsSync } from "node:fs";
import { flowPathFor, writeFiles } from "../../flows/files.ts";
import { parseAssignments } from "../../flows/params.ts";
import { type Offer, offersByData, offersByField } from "../../flows/record/columns.ts";
import { draftFlow, record } from "../../flows/record/record.ts";
import type { Recorded } from "../../flows/record/steps.ts";
import { STOP_KEYS } from "../../flows/record/watch.ts";
import { type Grid, readGrids } from "../../flows/rows/table.ts";
import { newSession } from "../../flows/run.ts";
import { type Remark, remark } from "../../gui/remark.ts";
import { t, tell } from "../../messages/telling.ts";
import { UsageError } from "../../platform/errors.ts";
import { absolutePath, shownPath } from "../../platform/paths.ts";
import { printable } from "../../platform/text.ts";
import { confirm } from "../confirm.ts";
import { printVerbatim } from "../gui/verbatim.ts";
import { printNote } from "../print.ts";
import { setupFromFlags, warnIfUntrusted } from "../setup.ts";
import { type FlowFlags, here } from "./flags.ts";
import { attend } from "./terminal.ts";

const say = ({ message }: Remark): void => printNote(message);

export async function recordFlow(flags: FlowFlags, name: string): Promise<number> {
  const { app, data, sheet, encoding } = flags;
  if (!app) throw new UsageError("flows.record_needs_app");
  // All that can be wrong is found before the person begins, so that they do not do the chore in vain.
  const path = flowPathFor(name, here());
  const params = parseAssignments(flags.set ?? []);
  const setup = await setupFromFlags(flags);
  warnIfUntrusted(setup);
  const legacyEncoding = setup.config.files.encoding;
  const grids =
    data === undefined ? undefined : await readGrids(absolutePath(".", data), { sheet, encoding, legacyEncoding });
  const shown = shownPath(here(), path);
  if (existsSync(path)) say(remark("flows.recording_replaces", { file: shown }));

  const { signal, ask } = attend();
  const session = newSession();
  const { steps, notes } = await record({
    ...{ setup, session, app, ask, stop: signal },
    onReady: () => say(remark("flows.recording", { program: app, keys: STOP_KEYS })),
    onStopped: () => say(remark("flows.recording_stopped")),
  });
  const offers = await chooseOffers(steps, notes, { grids, flags, canAsk: ask !== undefined });
  const files = draftFlow(steps, { path, session, app, offers, params, notes });
  writeFiles(files.files);
  const next = remark("flows.recorded", { file: shown, name, data: offers.length > 0 ? (data ?? "FILE") : undefined });
  const messages = notes.map(({ message }) => message);
  const told = [...messages, next.message].map((message) => tell(message, "stdout"));
  return printVerbatim(flags, { path, yaml: files.yaml, notes: messages }, [files.yaml, ...told].join("\n"));
}

/** `--data` and `--params` say that columns are wanted. In a terminal the person sees them first, and may say no. */
async function chooseOffers(
  steps: Recorded[],
  notes: Remark[],
  { grids, flags, canAsk }: { grids?: Grid[]; flags: FlowFlags; canAsk: boolean },
): Promise<Offer[]> {
  const { offers, unused } = grids ? offersByData(steps, grids) : { offers: offersByField(steps), unused: [] };
  if (unused.length > 0) notes.push(remark("flows.columns_unused", { columns: unused }));
  if (offers.length === 0 || flags.params) return offers;
  if (!canAsk || flags.set) return grids ? offers : [];
  console.error(printable(offers.map(({ value, name }) => t("flows.offer", { value, name })).join("\n")));
  const question = t(grids ? "flows.offer_columns" : "flows.offer_parameters");
  return (await confirm(question, { byDefault: true })) ? offers : [];
}
