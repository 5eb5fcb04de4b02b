const SPECIAL_FILES = { folder: "a folder", pipe: "a named pipe", socket: "a socket", device: "a device" };

export const platform = {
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
};
