import { EXIT } from "../platform/errors.ts";

const HELP = `Deskhand, a coding agent with hands.

  deskhand [PROMPT]     an interactive session (--continue, --resume ID)
  deskhand run PROMPT   one unattended run; the answer goes to stdout
  deskhand undo         take back the file changes of the last turn
  deskhand init         write a commented config file
  deskhand trust        let this project's config take effect
  deskhand doctor       check this machine

  deskhand gui ...      the desktop tools by hand
  deskhand flow run     replay a saved desktop flow, with no model

  deskhand task ...     list and edit the board's tasks
  deskhand board        open the board
  deskhand pet          show the pet
  deskhand report       what was done in a day or a week
  deskhand job ...      schedule reminders, prompts and flows
  deskhand work         work through the board unattended
  deskhand daemon ...   the background process

  deskhand mcp ...      add, list and try MCP servers
  deskhand serve NAME   run a built-in MCP server on stdio
  deskhand licenses     third-party licence notices

Each command takes --help. Exit codes: 0 done, 1 failed, 2 wrong usage or config, 3 a limit, 130 stopped.
`;

export async function main(): Promise<number> {
  process.stdout.write(HELP);
  return EXIT.done;
}
