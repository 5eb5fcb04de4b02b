import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import type { RowResult } from "../../../src/flows/rows/play.ts";
import { ResultsFile } from "../../../src/flows/rows/results.ts";
import { sandbox } from "../../support/sandbox.ts";

test("a long file of results shows each change, wherever its row is", async () => {
  const box = sandbox();
  const rows = Array.from({ length: 150 }, (_, at) => ({ number: at + 2, cells: [`客户 ${at}`], values: {} }));
  const file = new ResultsFile(box.path("out.csv"), { header: ["Name"], rows, defaulted: [] }, []);
  const results: RowResult[] = [];
  const changes = [
    [0, "done"],
    [63, "unknown"],
    [64, "done"],
    [149, "failed"],
    [63, "done"],
  ] as const;
  for (const [at, status] of changes) {
    results[at] = { status, message: "", values: {} };
    await file.write(results);
    expect(parse(box.read("out.csv"), { bom: true, from_line: 2 })).toEqual(
      rows.map(({ cells }, row) => [...cells, results[row]?.status ?? "not run", ""]),
    );
  }
});
