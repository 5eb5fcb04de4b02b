import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { personAt, recordWhile } from "../../test/flows/chore.ts";
import { openDisplay } from "../../test/support/display.ts";
import { openSandbox } from "../../test/support/sandbox.ts";

export const toCsv = (rows) => stringify(rows, { header: true });
export const resultsIn = (box) => parse(box.read("out.csv"), { bom: true, columns: true });

/** A display and a sandbox in which `program` may be worked, for the length of `use`. */
export async function onDesktop(program, use, look = {}) {
  const display = await openDisplay({ width: 1400, height: 900, ...look });
  const box = openSandbox({}, display.env);
  box.configure({ gui: { whitelist: [program], confirm: false, timeout: 20 } });
  try {
    const result = await use(display, box);
    if (result.isRight === false) {
      result.kept = mkdtempSync(join(tmpdir(), "deskhand-failed-"));
      cpSync(box.root, result.kept, { recursive: true });
    }
    return result;
  } finally {
    box.remove();
    await display.close();
  }
}

/** Records flows/order.yaml against sample.csv, and gives its text. */
export async function recordOrder(display, box, program, chore, pause?) {
  const person = await personAt(display, program, pause);
  const args = ["order", "--app", program, "--data", "sample.csv"];
  const { code, stderr } = await recordWhile(box, display, args, () => chore(person)).finally(person.close);
  if (code !== 0) throw new Error(stderr);
  return box.read("flows/order.yaml");
}

/** `entered` is the program's own record. A row is known by its `Code`, and `isBad` says which must not go in. */
export function judge(rows, isBad, results, entered) {
  const tally = { good: 0, exactlyOnce: 0, bad: 0, badReported: 0, notRun: 0, wrong: [] };
  for (const [at, row] of rows.entries()) {
    const copies = entered.filter(({ Code }) => Code === row.Code);
    const { status, message } = results[at];
    const isExact = copies.length === 1 && Object.keys(row).every((key) => copies[0][key] === row[key]);
    const isRight = isBad(row) ? status === "failed" && copies.length === 0 : status === "done" && isExact;
    tally[isBad(row) ? "bad" : "good"]++;
    if (isRight) tally[isBad(row) ? "badReported" : "exactlyOnce"]++;
    else if (status === "not run" && copies.length === 0) tally.notRun++;
    else if (tally.wrong.length < 20) tally.wrong.push({ row, status, message, copies });
  }
  const strays = entered.filter(({ Code }) => !rows.some((row) => row.Code === Code)).length;
  return { isRight: tally.wrong.length + tally.notRun + strays === 0, ...tally, strays };
}
