import { listSteps, stepsOf } from "../../flows/flow.ts";
import { checkTemplates } from "../../flows/needs.ts";
import { onStdout } from "../../messages/telling.ts";
import { EXIT } from "../../platform/errors.ts";
import { printVerbatim } from "../gui/verbatim.ts";
import { dataRequest } from "./data-flags.ts";
import { type FlowFlags, loadNamed } from "./flags.ts";

export async function check(flags: FlowFlags, name: string): Promise<number> {
  const request = dataRequest(flags);
  const flow = loadNamed(name, flags, { lenient: true });
  await checkTemplates(flow);
  const lines = [
    ...listSteps(flow).map(
      ({ text, line = "" }) => `${String(line).padStart(4)}  ${onStdout("flows.outline_line", { notation: text })}`,
    ),
    onStdout("flows.valid", { file: flow.file }),
  ];
  const steps = stepsOf(flow).flatMap(({ action, as }) => (action ? [{ ...action, as }] : []));
  const result = { programs: flow.programs, steps, columns: flow.columns };
  if (!request) return printVerbatim(flags, result, lines.join("\n"));

  const [{ readData }, { faultOfRow }, { setupFromFlags }] = await Promise.all([
    import("../../flows/rows/run-file.ts"),
    import("../../flows/rows/values.ts"),
    import("../setup.ts"),
  ]);
  const table = await readData(flow, request, (await setupFromFlags(flags)).config.files.encoding);
  const bad: string[] = [];
  const rows = table.rows.map((row) => {
    const fault = faultOfRow(flow, row);
    // Only the latest sentences can be told, so each fault is told as it is found.
    if (fault !== undefined) bad.push(onStdout("flows.row_unfit", { row: row.number, fault }));
    return { row: row.number, values: row.values, fault };
  });
  lines.push(
    onStdout("flows.data_rows", { path: request.data, count: rows.length, first: rows[0]?.values }),
    ...table.defaulted.map((column) => onStdout("flows.column_defaulted", { column })),
    ...bad,
  );
  printVerbatim(flags, { ...result, rows }, lines.join("\n"));
  return bad.length > 0 ? EXIT.failed : EXIT.done;
}
