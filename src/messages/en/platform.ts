const SPECIAL_FILES = { folder: "a folder", pipe: "a named pipe", socket: "a socket", device: "a device" };
const WRITE_FAULTS: Record<string, string> = {
  ENOSPC: "The disk is full. Make room, and try again.",
  EDQUOT: "Your disk quota is used up. Make room, and try again.",
};
/** By the number that Windows gives. */
const START_FAULTS: Record<number, string> = {
  2: "there is no such file",
  193: "it is not a program",
  740: "it needs administrator rights",
  1260: "this PC's policy blocks it",
};
const RESTORE = "Restore it, or move it away to start afresh.";
const NOT_SHOWN = "The notification could not be shown";

export const platform = {
  "platform.cannot_create_folder": ({ path, cause }: { path: string; cause: string }) =>
    `Cannot create ${path} (${cause}). Set DESKHAND_HOME to a folder you can write.`,
  "platform.cannot_encrypt": ({ systemCode }: { systemCode: number }) =>
    `Windows could not encrypt the sign-in for this user (error ${systemCode}), so it was not saved.`,
  "platform.cannot_save": ({ path, systemCode }: { path: string; systemCode: string }) =>
    `Cannot save ${path} (${systemCode}), so it is as it was. ${WRITE_FAULTS[systemCode] ?? "Check that you may write the file and its folder."}`,
  "platform.locked": ({ path }: { path: string }) =>
    `Another Deskhand holds ${path} and does not let go, so nothing was changed. Let it finish or end it, and try again.`,
  "platform.newer_format": ({ path, found, known }: { path: string; found: number; known: number }) =>
    `${path} was written by a newer Deskhand (format ${found}; this one reads ${known}). Update Deskhand.`,
  "platform.no_format_version": ({ path }: { path: string }) =>
    `${path} is damaged: it has no format version. ${RESTORE}`,
  "platform.not_json": ({ path }: { path: string }) => `${path} is damaged: it is not JSON. ${RESTORE}`,
  "platform.not_a_file": ({ path, kind }: { path: string; kind: keyof typeof SPECIAL_FILES }) =>
    `${path} is ${SPECIAL_FILES[kind]}, not a file. Put a file in its place, or name another.`,

  "platform.database_damaged": ({ path, cause }: { path: string; cause: string }) =>
    `${path} is damaged (${cause}). Close Deskhand, then restore the file from a backup, or move it away to start afresh.`,
  "platform.database_unusable": ({ path, cause }: { path: string; cause: string }) =>
    `Cannot use ${path} (${cause}). Check that the disk has room, and that you may write the file and its folder.`,

  "platform.no_git": () => "Git is not installed, or is not on PATH. Install it from https://git-scm.com.",
  "platform.git_failed": ({ command, exitCode, output }: { command: string; exitCode: number; output: string }) =>
    `git ${command} failed: ${output || `exit code ${exitCode}`}`,
  "platform.git_did_not_finish": ({ command, cwd, cause }: { command: string; cwd: string; cause: string }) =>
    `git ${command} did not finish in ${cwd}: ${cause}`,
  "platform.git_output_too_long": ({ megabytes }: { megabytes: number }) =>
    `Git printed over ${megabytes} MB. Name fewer paths.`,

  "platform.no_shell": ({ program }: { program: string }) =>
    `shell.program is ${program}, but there is no such program.`,
  "platform.cmd_one_line": () => "cmd runs only one line. Join the commands with &&, or write a .cmd file.",
  "platform.cmd_on_share": ({ cwd }: { cwd: string }) =>
    `cmd cannot work in ${cwd}, and would use the Windows folder instead. Map the share to a drive letter.`,
  "platform.program_is_script": ({ command }: { command: string }) =>
    `${command} is a script. Name the program that it starts.`,
  "platform.windows_did_not_start": ({ command, error }: { command: string; error: number }) =>
    `Windows could not start ${command}: ${START_FAULTS[error] ?? `error ${error}`}.`,

  "platform.daemon_did_not_start": ({ said }: { said?: string }) =>
    `The background process did not start. ${said ?? 'Run "deskhand daemon run" to see why.'}`,
  "platform.daemon_stopped": ({ log }: { log: string }) => `The background process stopped. See ${log}.`,
  "platform.daemon_still_stopping": ({ pid, log }: { pid: number; log: string }) =>
    `The background process (pid ${pid}) is still stopping. See ${log}.`,
  "platform.daemon_refused": ({ reason }: { reason: string }) => reason,
  "platform.registry_refused": ({ place, error }: { place: string; error: number }) =>
    `Windows refused to change ${place} (error ${error}).`,
  "platform.log_on_line_too_long": ({ line, limit }: { line: string; limit: number }) =>
    `Windows ignores a log-on command over ${limit} characters. Use shorter paths: ${line}`,

  "platform.idle": ({ seconds }: { seconds: number }) => `nothing came for ${seconds} s`,
  "platform.bad_certificate": ({ path, cause }: { path: string; cause: string }) =>
    `Cannot use ${path} of network.certificates: ${cause}`,
  "platform.not_pem": () => 'it is not in PEM form; export it as "Base-64 encoded X.509"',

  "platform.no_desktop_session": () => "There is no desktop session to show a notification in.",
  "platform.no_taskbar": () => `${NOT_SHOWN}: Windows has no taskbar in this session.`,
  "platform.no_notify_send": () => `${NOT_SHOWN}: install notify-send (libnotify-bin).`,
  "platform.notification_failed": ({ said }: { said: string }) => `${NOT_SHOWN}: ${said || "no answer."}`,
  "platform.no_bitmap": ({ width, height }: { width: number; height: number }) =>
    `Windows could not make a picture of ${width}×${height} pixels.`,
  "platform.no_window": ({ error }: { error: number }) => `Windows could not open a window (error ${error}).`,
  "platform.no_sandbox_on_system": () =>
    "Commands can be confined only on Linux. Leave out --sandbox and shell.sandbox, or run Deskhand in WSL.",
  "platform.no_bubblewrap": () =>
    'The sandbox needs bubblewrap. Install it, as with "apt install bubblewrap", or leave out --sandbox and shell.sandbox.',
  "platform.sandbox_failed": ({ cause }: { cause: string }) =>
    `Commands cannot be confined here (${cause}). Allow user namespaces for bwrap, or leave out --sandbox and shell.sandbox.`,
  "platform.too_many_to_confine": ({ limit }: { limit: number }) =>
    `The deny rules match over ${limit} places, which the sandbox cannot guard one by one. Deny their folders instead.`,
  "platform.removed_after_sandbox": ({ path }: { path: string }) =>
    `[The sandbox does not let a command make ${path}, so it was removed.]`,
};
