import { join } from "node:path";
import { ROOT } from "../../build/project.ts";
import { once } from "./package.ts";

const VERSION = "7.5.4";
const FOLDER = join(ROOT, "node_modules/.cache/powershell");
const INSTALL = `rm -rf "$1/prefix"
micromamba create --yes --quiet --no-rc --root-prefix "$1/mamba" --prefix "$1/prefix" \\
  --override-channels --channel conda-forge --platform win-64 --no-deps powershell=${VERSION}`;

export const POWERSHELL_ENV = {
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
};

/** The Unix path of PowerShell 7 for Windows, which micromamba fetches from conda-forge the first time. */
export async function windowsPowerShell(): Promise<string> {
  await once(join(FOLDER, "stamp"), VERSION, INSTALL, [FOLDER]);
  return join(FOLDER, "prefix/powershell/pwsh.exe");
}
