import { existsSync } from "node:fs";
import { Failure } from "./errors.ts";
import { wrapped } from "./powershell.ts";
import type { Shell } from "./shell.ts";

export interface Invocation {
  args: string[];
  /** cmd has quoting rules of its own, which Node's would break. */
  verbatim?: boolean;
}

/** `joined` puts both outputs on one pipe, and `apart` leaves them be. */
export type Streams = "joined" | "apart" | "terminal";

/** Git runs its editor through sh. A rebase that goes on only wants its message confirmed, which must keep working. */
const GIT_NO_EDITOR = [
  'f() { case "$1" in *COMMIT_EDITMSG) if [ -d "$(dirname "$1")/rebase-merge" ]; then',
  'echo "[Git wanted an editor. There is none, so the message stays as it was.]" >&2; return 0; fi;; esac;',
  'echo "[This command wants an editor, and there is none. Give the text with an option such as -m or --no-edit, or set',
  'GIT_SEQUENCE_EDITOR to a script.]" >&2; return 1; }; f',
].join(" ");
/** Other programs run the name as it is, and their error then says it all. */
const NO_EDITOR = "this-command-wants-an-editor-and-there-is-none";

/** Nobody can answer a pager, an editor or a password prompt here, and output should come as it is written. */
export const UNATTENDED_ENV = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_EDITOR: GIT_NO_EDITOR,
  GIT_SEQUENCE_EDITOR: GIT_NO_EDITOR,
  EDITOR: NO_EDITOR,
  VISUAL: NO_EDITOR,
  GIT_TERMINAL_PROMPT: "0",
  NO_COLOR: "1",
  PYTHONUNBUFFERED: "1",
  PYTHONIOENCODING: "utf-8",
  /** wsl.exe would print UTF-16 with no BOM. */
  WSL_UTF8: "1",
  /** Tells a command, Deskhand's own among them, that no person typed it. */
  DESKHAND_AGENT: "1",
};

export function invocation(
  { path, dialect }: Shell,
  command: string,
  platform = process.platform,
  streams: Streams = "joined",
  /** For PowerShell, a script that holds the command. */
  scriptFile?: string,
): Invocation {
  if (dialect === "powershell") {
    const script = wrapped(command, scriptFile, streams === "apart");
    const prompts = streams === "terminal" ? [] : ["-NonInteractive"];
    return { args: ["-NoLogo", "-NoProfile", ...prompts, "-ExecutionPolicy", "Bypass", "-Command", script] };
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
  const line = platform === "win32" ? command.replace(/(>\s*)nul(?=$|[\s;&|)])/gi, "$1/dev/null") : command;
  if (streams !== "joined") return { args: ["-c", line] };
  // Node's pipes are sockets, on which a script's `>/dev/stderr` fails. One real pipe also keeps the two outputs in order.
  if (platform !== "win32" && path.endsWith("/bash") && existsSync("/bin/cat"))
    return { args: ["-c", 'exec "$0" -c "$1" > >(exec /bin/cat) 2>&1', path, command] };
  return { args: ["-c", `exec 2>&1; ${line}`] };
}
