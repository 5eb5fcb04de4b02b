import { join } from "node:path";
import { ROOT } from "../../build/project.ts";
import { once } from "./package.ts";

const INSTALL = `rm -rf "$1/prefix"
micromamba create --yes --quiet --no-rc --root-prefix "$1/mamba" --prefix "$1/prefix" \\
  --override-channels --channel conda-forge --platform "$2" --no-deps "$3"`;

/** The folder of one package of conda-forge, which micromamba fetches the first time. */
export async function condaPackage(name: string, version: string, platform = "linux-64"): Promise<string> {
  const folder = join(ROOT, "node_modules/.cache", name);
  await once(join(folder, "stamp"), version, INSTALL, [folder, platform, `${name}=${version}`]);
  return join(folder, "prefix");
}
