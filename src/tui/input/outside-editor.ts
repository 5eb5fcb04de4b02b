import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawnSync as spawnScriptSync } from "cross-spawn";
import { parseArgsStringToArgv } from "string-argv";
import { sentence } from "../../messages/index.ts";
import { Failure } from "../../platform/errors.ts";
import { whereIs } from "../../platform/programs.ts";
import { readText } from "../../platform/text.ts";

const isWindows = process.platform === "win32";

/** Opens a text in the user's editor, blocks until that has closed, and gives what was saved. */
export function editOutside(text: string): string {
  const editor =
    process.env.VISUAL || process.env.EDITOR || (isWindows ? "notepad" : whereIs("editor") ? "editor" : "vi");
  // A path with spaces is often set without quotes.
  const [name = "", ...args] = whereIs(editor) ? [editor] : parseArgsStringToArgv(editor);
  const program = whereIs(name);
  if (!program) throw new Failure("terminal.no_editor", { editor });
  const folder = mkdtempSync(join(tmpdir(), "deskhand-"));
  const file = join(folder, "message.md");
  try {
    writeFileSync(file, text);
    const { status, error } = (isWindows ? spawnScriptSync : spawnSync)(program, [...args, file], { stdio: "inherit" });
    if (status !== 0)
      throw new Failure("terminal.editor_failed", {
        editor,
        cause: error ?? sentence("terminal.editor_exit", { status }),
      });
    return readText(file).replaceAll("\r\n", "\n").trimEnd();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
