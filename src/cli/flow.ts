import { findFlow, listFlows } from "../flows/find.ts";
import { describeFlow, loadFlow } from "../flows/load.ts";
import { parseAssignments } from "../flows/params.ts";
import type { HelpText } from "../messages/en/help.ts";
import { onStdout } from "../messages/telling.ts";
import { EXIT } from "../platform/errors.ts";
import { defineCommand, type Flags, type Group, unlisted } from "./command.ts";
import { checkFlags, everyFlag, type FlowFlags, here, recordFlags, runFlags, saveFlags } from "./flow/flags.ts";
import { printVerbatim } from "./gui/verbatim.ts";
import { jsonOption } from "./options.ts";
import { printResult } from "./print.ts";

const FLOW_HELP = "flow: which flow";

/** Each subcommand accepts the flags of all, and its help lists those that have an effect on it. */
function loader(
  action: (flags: FlowFlags, name: string) => Promise<number> | number,
  listed: Flags,
  details?: HelpText,
) {
  const flags = { ...unlisted(everyFlag), ...listed } as typeof everyFlag;
  return () => defineCommand({ details, flags, run: ({ values, positionals: [name = ""] }) => action(values, name) });
}

export const group: Group = {
  subcommands: [
    {
      name: "record",
      positionals: ["NAME"],
      summary: "flow record",
      load: loader(async (...given) => (await import("./flow/record.ts")).recordFlow(...given), recordFlags),
    },
    {
      name: "run",
      positionals: ["FLOW"],
      summary: "flow run",
      load: loader(async (...given) => (await import("./flow/run.ts")).run(...given), runFlags, FLOW_HELP),
    },
    {
      name: "check",
      positionals: ["FLOW"],
      summary: "flow check",
      load: loader(async (...given) => (await import("./flow/check.ts")).check(...given), checkFlags, FLOW_HELP),
    },
    {
      name: "list",
      summary: "flow list",
      load: loader(list, jsonOption),
    },
    {
      name: "save",
      positionals: ["NAME"],
      summary: "flow save",
      load: loader(save, saveFlags),
    },
    {
      name: "accept",
      positionals: ["FLOW"],
      summary: "flow accept",
      load: loader(accept, jsonOption, FLOW_HELP),
    },
    { name: "schema", summary: "flow schema", load: loader(printSchema, {}) },
  ],
};

function list(flags: FlowFlags): number {
  const flows = listFlows(here());
  return printVerbatim(flags, flows, flows.map((flow) => describeFlow(flow, "stdout")).join("\n"));
}

async function printSchema(): Promise<number> {
  const { jsonSchema } = await import("../flows/json-schema.ts");
  console.log(JSON.stringify(jsonSchema(), null, 2));
  return EXIT.done;
}

async function accept(flags: FlowFlags, name: string): Promise<number> {
  const { acceptPatch } = await import("../flows/heal/patch.ts");
  const flow = loadFlow(findFlow(name, here()), { project: here(), lenient: true, forRows: true });
  const patch = acceptPatch(flow);
  return printVerbatim(flags, { patch }, `${patch}\n${onStdout("flows.patch_applied")}`);
}

async function save(flags: FlowFlags, name: string): Promise<number> {
  const { findRun } = await import("./gui/log.ts");
  const { saveSessionFlow } = await import("../flows/save.ts");
  const { session } = findRun(flags.run, { withActions: true });
  const message = await saveSessionFlow({ session, project: here(), name, params: parseAssignments(flags.set ?? []) });
  return printResult(flags, { message }, message);
}
