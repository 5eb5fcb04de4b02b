import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { codeOf, Failure } from "./errors.ts";
import { oneLine } from "./text.ts";
import { windowsPowerShellPath } from "./windows-folder.ts";

export interface Notice {
  title: string;
  body: string;
  /** Read it aloud as well, where the system has a voice. */
  speak?: boolean;
  /** Keep it on the screen until it is dismissed, where the system allows that. */
  lasting?: boolean;
}

const PATIENCE_MS = 20_000;
const SPEAK = "(New-Object -ComObject SAPI.SpVoice).Speak($env:DESKHAND_SAY, 16)";

const run = (command: string, args: string[], env: NodeJS.ProcessEnv) =>
  promisify(execFile)(command, args, { env, timeout: PATIENCE_MS, windowsHide: true });

/** Shows a desktop notification. Rejects, with the reason, where there is no way to. */
export async function notify(notice: Notice, env = process.env): Promise<void> {
  const title = oneLine(notice.title, 60);
  const body = oneLine(notice.body, 250);
  if (notice.speak) speak(`${title}. ${body}`, env).catch(() => {});
  if (process.platform === "win32") return (await import("./notify-win32.ts")).showBalloon(title, body);
  if (!env.DBUS_SESSION_BUS_ADDRESS && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new Failure("platform.no_desktop_session");
  }
  // The body is markup to the desktop, and notify-send reads backslashes in it as escapes.
  const plain = body.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("\\", "\\\\");
  const options = ["--app-name=Deskhand", ...(notice.lasting ? ["--expire-time=0"] : [])];
  // In a locale that is not UTF-8 it refuses all but ASCII.
  await run("notify-send", [...options, "--", title, plain], { ...env, LC_ALL: "C.UTF-8" }).catch((error) => {
    if (codeOf(error) === "ENOENT") throw new Failure("platform.no_notify_send");
    throw new Failure("platform.notification_failed", { said: oneLine(error.stderr ?? "", 200) });
  });
}

function speak(text: string, env: NodeJS.ProcessEnv): Promise<unknown> {
  if (process.platform !== "win32") return run("spd-say", ["--", text], env);
  return run(windowsPowerShellPath(), ["-NoProfile", "-NonInteractive", "-Command", SPEAK], {
    ...env,
    DESKHAND_SAY: text,
  });
}
