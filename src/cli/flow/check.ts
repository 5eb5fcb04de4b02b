import { listSteps, stepsOf } from "../../flows/flow.ts";
import { checkTemplates } from "../../flows/needs.ts";
import { EXIT } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import { printResult } from "../print.ts";
import { dataRequest } from "./data-flags.ts";
import { type FlowFlags, loadNamed } from "./flags.ts";

export async function check(flags: FlowFlags, name: string): Promise<number> {
  const request = dataRequest(flags);
  const flow = loadNamed(name, flags, { lenient: true });
  await checkTemplates(flow);
  const lines = [
    ...listSteps(flow).map(({ text, line = "" }) => `${String(line).padStart(4)}  ${text}`),
    `${flow.file} is valid.`,
  ];
  const steps = stepsOf(flow).flatMap(({ action, as }) => (action ? [{ ...action, as }] : []));
  const result = { programs: flow.programs, steps, columns: flow.columns };
  if (!request) return printResult(flags, result, lines.join("\n"));

  const [{ readData }, { faultOfRow }, { setupFromFlags }] = await Promise.all([
    import("../../flows/rows/run-file.ts"),
    import("../../flows/rows/values.ts"),
    import("../setup.ts"),
  ]);
  const table = await readData(flow, request, (await setupFromFlags(flags)).config.files.encoding);
  const rows = table.rows.map((row) => ({ row: row.number, values: row.values, fault: faultOfRow(flow, row) }));
  const bad = rows.filter(({ fault }) => fault !== undefined);
  lines.push(
    `${request.data} has ${plural(rows.length, "row")}. The first: ${JSON.stringify(rows[0]?.values)}`,
    ...table.defaulted.map((column) => `It has no column "${column}", so every row gets the flow's default.`),
    ...bad.map(({ row, fault }) => `row ${row} cannot be entered: ${fault}`),
  );
  printResult(flags, { ...result, rows }, lines.join("\n"));
  return bad.length > 0 ? EXIT.failed : EXIT.done;
}
