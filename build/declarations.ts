// The library's types, as a folder that needs no other package.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { promisify } from "node:util";
import { english } from "../src/messages/en/index.ts";
import { withSlashes } from "../src/platform/paths.ts";
import { packageFolder } from "./packages.ts";
import { ROOT, writeWhole } from "./project.ts";

/** The specifier in `from "…"` and `import("…")`. */
const SPECIFIER = /(?<=^(?:import|export)\b[^;"]*\bfrom "|\bimport\(")[^"]+/gm;

/** In place of the messages' own declarations, which lead to the data of every sentence. */
const CODES = `export type Code =${Object.keys(english)
  .map((code) => `\n  | "${code}"`)
  .join("")};
export type MessageData = Record<string, unknown>;
export type Coded = [code: Code, data?: MessageData];
`;

export async function writeDeclarations(output: string): Promise<void> {
  const emitted = mkdtempSync(join(ROOT, "node_modules/.declarations-"));
  try {
    const complaints = await emit(emitted);
    writeWhole(join(emitted, "src/messages/index.d.ts"), CODES);
    copyReachable(emitted, output, complaints);
  } finally {
    rmSync(emitted, { recursive: true });
  }
}

/** Returns what the compiler says of files that it could not declare, which matters only if they are reached. */
async function emit(outDir: string): Promise<string> {
  const config = join(outDir, "tsconfig.json");
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: ROOT,
    outDir,
  };
  const files = [join(ROOT, "src/index.ts")];
  writeFileSync(config, JSON.stringify({ extends: join(ROOT, "tsconfig.json"), compilerOptions, files, include: [] }));
  const args = [join(packageFolder("typescript"), "bin/tsc"), "--project", config];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args).catch((error) => error);
  return stdout + stderr;
}

/** Copies what index.d.ts leads to. The actions' types are inferred from schemas, so zod's declarations come too. */
function copyReachable(emitted: string, output: string, complaints: string): void {
  const zod = packageFolder("zod");
  const targetOf = (file: string): string =>
    file.startsWith(zod)
      ? join(output, "zod", relative(zod, file))
      : join(output, relative(join(emitted, "src"), file));
  const files = new Set([join(emitted, "src/index.d.ts")]);
  for (const file of files) {
    const text = readFileSync(file, "utf8").replace(SPECIFIER, (specifier) => {
      const path = specifier === "zod" ? join(zod, "index.js") : join(dirname(file), specifier);
      const found = path.replace(/\.[jt]s$/, ".d.ts");
      if (!existsSync(found))
        throw new Error(
          `The library's types lead to ${specifier}, in ${relative(emitted, file)}. Keep them free of it.\n${complaints}`,
        );
      files.add(found);
      return `./${withSlashes(relative(dirname(targetOf(file)), targetOf(found)))}`.replace(/\.d\.ts$/, ".js");
    });
    writeWhole(targetOf(file), text);
  }
}
