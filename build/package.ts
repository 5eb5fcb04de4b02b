// npm run package [-- TARGET...] [--output FOLDER] [--no-report]
// With --no-report, as the tests build it, sizes are not checked, and so compression is quick rather than small.
import { readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/platform/errors.ts";
import { bundle } from "./bundle.ts";
import { TARGETS, type Target, writeTarget } from "./executable.ts";
import { notices } from "./notices.ts";
import { filesBelow, ROOT, sha256, writeWhole } from "./project.ts";
import { checkSize, LIMITS, measure, megabytes } from "./size.ts";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    allowNegative: true,
    options: { output: { type: "string", default: join(ROOT, "dist") }, report: { type: "boolean", default: true } },
  });
  if (process.platform !== "linux" || process.arch !== "x64") throw new Error("Packaging needs x64 Linux.");
  const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown) throw new Error(`There is no target ${unknown}. Choose from ${Object.keys(TARGETS).join(", ")}.`);
  const targets = (positionals.length > 0 ? positionals : Object.keys(TARGETS)) as Target[];
  const output = resolve(values.output);

  const code = await bundle();
  for (const target of targets) {
    const weights = await writeTarget(target, code, output, values.report ? "small" : "quick");
    if (values.report) await report(target, weights, output);
  }
  writeWhole(join(output, "THIRD-PARTY-NOTICES.txt"), notices(code.inputs));
  if (values.report) writeChecksums(targets, output);
}

async function report(target: Target, weights: Map<string, number>, output: string): Promise<void> {
  const path = join(output, TARGETS[target].path);
  if (target !== "windows" && target !== "linux") return console.log(`${dirname(path)}/ unpacks nothing`);
  const size = await measure(path);
  console.log(path);
  for (const [part, bytes] of [...weights, ["Total", size.plain], ["Zipped", size.zipped]] as const) {
    console.log(`  ${part.padEnd(28)}${megabytes(bytes).padStart(6)} MB`);
  }
  try {
    checkSize(TARGETS[target].path, size, LIMITS[target]);
  } catch (error) {
    rmSync(path);
    throw error;
  }
}

function writeChecksums(targets: Target[], output: string): void {
  const files = targets.flatMap((target) => {
    const { path } = TARGETS[target];
    const folder = dirname(path);
    return folder === "." ? [path] : filesBelow(join(output, folder)).map((file) => `${folder}/${file}`);
  });
  const lines = files.map((file) => `${sha256(readFileSync(join(output, file)))}  ${file}\n`);
  writeWhole(join(output, "SHA256SUMS"), lines.join(""));
}

main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
