// The flags for rows, which `flow run` and `job add` share.
import type { DataRequest } from "../../flows/rows/run-file.ts";
import { UsageError } from "../../platform/errors.ts";
import { toggle, type Values, valued } from "../command.ts";

export const dataFlags = {
  data: valued("FILE", "flow --data"),
  out: valued("FILE", "flow --out"),
  resume: toggle("flow --resume"),
  again: toggle("flow --again"),
  sheet: valued("NAME", "flow --sheet"),
  encoding: valued("NAME", "flow --encoding"),
  "max-failures": valued("N", "flow --max-failures"),
};

export function dataRequest(flags: Values<typeof dataFlags>): DataRequest | undefined {
  const { data, out, resume, again, sheet, encoding } = flags;
  const most = flags["max-failures"]?.normalize("NFKC");
  if (most !== undefined && !/^[1-9]\d*$/.test(most)) throw new UsageError("flows.bad_max_failures", { given: most });
  if (resume && again) throw new UsageError("flows.resume_or_again");
  if (data !== undefined)
    return { data, out, resume, again, sheet, encoding, maxFailures: most ? Number(most) : undefined };
  const flag = Object.keys(dataFlags).find((name) => name in flags);
  if (flag) throw new UsageError("flows.needs_data", { flag });
  return undefined;
}
