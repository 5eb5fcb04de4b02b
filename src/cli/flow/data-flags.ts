// The flags for rows, which `flow run` and `job add` share.
import type { DataRequest } from "../../flows/rows/run-file.ts";
import { UsageError } from "../../platform/errors.ts";
import { toggle, type Values, valued } from "../command.ts";

export const dataFlags = {
  data: valued("FILE", "run the flow for each row of a CSV or .xlsx file"),
  out: valued("FILE", "the rows with their results, as .xlsx or .csv; the default is DATA.results.xlsx"),
  resume: toggle("go on with the rows that an earlier run did not begin"),
  again: toggle("enter every row, even those that an earlier run entered"),
  sheet: valued("NAME", "the sheet of the data, where several have the columns"),
  encoding: valued("NAME", "of a CSV file that is not UTF-8, such as windows-1252"),
  "max-failures": valued("N", "stop when this many rows fail one after another; the default is 5"),
};

export function dataRequest(flags: Values<typeof dataFlags>): DataRequest | undefined {
  const { data, out, resume, again, sheet, encoding, "max-failures": most } = flags;
  if (most !== undefined && !/^[1-9]\d*$/.test(most)) throw new UsageError("flows.bad_max_failures", { given: most });
  if (resume && again) throw new UsageError("flows.resume_or_again");
  if (data !== undefined)
    return { data, out, resume, again, sheet, encoding, maxFailures: most ? Number(most) : undefined };
  const flag = Object.keys(dataFlags).find((name) => name in flags);
  if (flag) throw new UsageError("flows.needs_data", { flag });
  return undefined;
}
