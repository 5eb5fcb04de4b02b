import { existsSync } from "node:fs";
import { Failure } from "./errors.ts";
import type { Shell } from "./shell.ts";

export interface Invocation {
  args: string[];
  /** cmd has quoting rules of its own, which Node's would break. */
  verbatim?: boolean;
}

/** Nobody can answer a pager, an editor or a password prompt here, and output should come as it is written. */
export const UNATTENDED_ENV = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  NO_COLOR: "1",
  PYTHONUNBUFFERED: "1",
  PYTHONIOENCODING: "utf-8",
  /** Tells a command, Deskhand's own among them, that no person typed it. */
  DESKHAND_AGENT: "1",
};

/** Constrained language mode forbids the first statement, and then the output is read as GBK. */
const POWERSHELL_START = [
  "try { $OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false) } catch {}",
  "$PSDefaultParameterValues['*:Encoding'] = 'utf8'",
  "$ProgressPreference = 'SilentlyContinue'",
  "if ($PSStyle) { $PSStyle.OutputRendering = 'PlainText' }",
].join("; ");
/** PowerShell would turn every failure's exit code into 1. */
const POWERSHELL_END = "if (-not $?) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }";

export function invocation({ path, dialect }: Shell, command: string, platform = process.platform): Invocation {
  if (dialect === "powershell") {
    const script = `${POWERSHELL_START}\n${command}\n${POWERSHELL_END}`;
    return { args: ["-NoLogo", "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-Command", script] };
  }
  if (dialect === "cmd") {
    if (/[\r\n]/.test(command.trim())) throw new Failure("platform.cmd_one_line");
    // By its bare name, cmd would run a chcp.bat of the project's before every command.
    return {
      args: ["/d", "/s", "/c", `"%SystemRoot%\\System32\\chcp.com 65001 >nul & ${command.trim()}"`],
      verbatim: true,
    };
  }
  // In Git Bash, >nul would make a file that Windows can hardly delete.
  if (platform === "win32")
    return { args: ["-c", `exec 2>&1; ${command.replace(/(>\s*)nul(?=$|[\s;&|)])/gi, "$1/dev/null")}`] };
  // Node's pipes are sockets, on which a script's `>/dev/stderr` fails. One real pipe also keeps the two outputs in order.
  if (path.endsWith("/bash") && existsSync("/bin/cat"))
    return { args: ["-c", 'exec "$0" -c "$1" > >(exec /bin/cat) 2>&1', path, command] };
  return { args: ["-c", `exec 2>&1; ${command}`] };
}
