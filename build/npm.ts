// Writes lib/, which is what the npm package runs. prepare.cjs starts this.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { bundle } from "./bundle.ts";
import { ownItems, packageItems } from "./contents.ts";
import { writeDeclarations } from "./declarations.ts";
import { notices } from "./notices.ts";
import { packItems } from "./payload.ts";
import { ROOT, writeWhole } from "./project.ts";

const LIB = join(ROOT, "lib");

/** The same pieces and loader as in the executable, without Node and the binaries, which npm installs. */
async function writeProgram(): Promise<void> {
  const code = await bundle("npm");
  const licences = Buffer.from(notices(code.inputs, "npm"));
  const items = [...ownItems(), ...packageItems("npm"), { part: "Licence notices", name: "NOTICES", bytes: licences }];
  const { index, plain, compressed } = await packItems(code, items);
  const files = {
    "loader.cjs": code.loader,
    "files.json": index,
    "plain.pack": plain,
    "compressed.pack": compressed,
    "THIRD-PARTY-NOTICES.txt": licences,
  };
  for (const [name, bytes] of Object.entries(files)) writeWhole(join(LIB, name), bytes);
}

/** The part that runs in the user's program. */
async function writeLibrary(): Promise<void> {
  const entryPoints = [join(ROOT, "src/index.ts")];
  const outfile = join(LIB, "index.js");
  await build({
    absWorkingDir: ROOT,
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
  });
}

rmSync(LIB, { recursive: true, force: true });
await Promise.all([writeProgram(), writeLibrary(), writeDeclarations(join(LIB, "types"))]);
