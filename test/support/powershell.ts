import { join } from "node:path";
import { condaPackage } from "./conda.ts";

export const POWERSHELL_ENV = {
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
};

/** The Unix path of PowerShell 7 for Windows. */
export async function windowsPowerShell(): Promise<string> {
  return join(await condaPackage("powershell", "7.5.4", "win-64"), "powershell/pwsh.exe");
}
