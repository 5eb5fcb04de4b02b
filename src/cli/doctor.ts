import { onStdout, tell } from "../messages/telling.ts";
import { padToColumns } from "../platform/columns.ts";
import { EXIT } from "../platform/errors.ts";
import type { Finding } from "../platform/finding.ts";
import { printable } from "../platform/text.ts";
import { defineCommand, type Input, Misuse, toggle, valued } from "./command.ts";
import { examine } from "./doctor/examine.ts";
import { configOption, jsonOption, modelOptions } from "./options.ts";
import { setupFromFlags } from "./setup.ts";

const NAME_WIDTH = 18;

const flags = {
  "self-test": toggle("doctor --self-test"),
  out: valued("FILE", "doctor --out"),
  ...modelOptions,
  ...configOption,
  ...jsonOption,
};

export const command = defineCommand({
  details: "doctor: details",
  flags,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  if (values["self-test"]) {
    return (await import("../self-test/command.ts")).runSelfTest(await setupFromFlags(values), values);
  }
  if (values.out !== undefined) throw new Misuse("self_test.out_alone");
  const findings: Finding[] = [];
  for await (const finding of examine(() => setupFromFlags(values))) {
    findings.push(finding);
    if (!values.json) console.log(describe(finding));
  }
  const failed = findings.filter(({ status }) => status === "fail").map(({ name }) => name);
  if (values.json) console.log(JSON.stringify(findings));
  else
    console.log(
      printable(`\n${failed.length > 0 ? onStdout("doctor.failed", { names: failed }) : onStdout("doctor.ready")}`),
    );
  return failed.length > 0 ? EXIT.failed : EXIT.done;
}

function describe({ name, status, detail, fix }: Finding): string {
  const head = `${padToColumns(onStdout("doctor.status", { status }), 6)}${padToColumns(onStdout("doctor.name", { name }), NAME_WIDTH)} `;
  const body = [tell(detail, "stdout"), fix && onStdout("doctor.fix", { next: fix })].filter(Boolean).join("\n");
  return printable(head + body.replaceAll("\n", `\n${" ".repeat(NAME_WIDTH + 7)}`));
}
