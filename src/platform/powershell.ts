// Wraps a command for PowerShell 7 or 5.1, so that all of its output and its real exit code arrive.
//
// PowerShell holds a table back for 300 ms to size its columns, and errors and text queue up behind it. `exit` and
// `throw` end the shell without printing that queue, so neither may reach the top of the command line.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Constrained language mode forbids the first statement, and the output then stays in the console's code page. */
const START = [
  "try { $OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false) } catch {}",
  "$PSDefaultParameterValues['*:Encoding'] = 'utf8'",
  "$ProgressPreference = 'SilentlyContinue'",
  // Strict mode would refuse to read it unset.
  "$LASTEXITCODE = $null",
  "if ($PSStyle) { $PSStyle.OutputRendering = 'PlainText' }",
].join("; ");

/** Through a pipe of its own, an error could arrive in the middle of a table. Constrained language mode forbids this. */
const JOIN_ERRORS = "try { [Console]::SetError([Console]::Out) } catch {}";

/**
 * The exit code after a statement that failed, which PowerShell would always make 1. In 5.1 a program counts as failed
 * once it has written to a redirected stderr, as a good `git push 2>&1` does, so there its own code decides.
 */
const FAILURE_CODE =
  "$(if ($LASTEXITCODE) { $LASTEXITCODE } elseif ($Error.Count -and $Error[0].FullyQualifiedErrorId -like 'NativeCommandError*') { 0 } else { 1 })";

/** Unlike `exit`, this lets the queue be printed. Constrained language mode forbids it. */
const exitLater = (code: string): string =>
  `$deskhandCode = ${code}; try { $Host.SetShouldExit($deskhandCode) } catch { exit $deskhandCode }`;
const END = `if (-not $?) { ${exitLater(FAILURE_CODE)} }`;

/** Only `try` holds back an error that was told to stop. It makes a mistyped name end the command, so it is not the rule. */
const STOPS_AT_ERRORS = /(ErrorAction(Preference)?|-ea)\W+(Stop|1)\b/i;

export interface ScriptFile {
  path: string;
  remove(): void;
}

/**
 * Writes the command to a temporary script, if the temporary folder takes it. Only in a script does `exit` leave the
 * shell running, and may `using` come first.
 */
export function scriptFileFor(command: string): ScriptFile | undefined {
  try {
    const folder = mkdtempSync(join(tmpdir(), "deskhand-"));
    const path = join(folder, "command.ps1");
    // Without a BOM, 5.1 reads a script in the system's code page. The semicolon ends an unfinished command.
    writeFileSync(path, `\ufeff${command}\n; if (-not $?) { exit ${FAILURE_CODE} }\n`);
    return { path, remove: () => removeQuietly(folder) };
  } catch {
    return undefined;
  }
}

function removeQuietly(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // A virus scanner still holds the script, which is no reason to fail the command.
  }
}

/** The argument of `-Command`. `file` is the path that `scriptFileFor` gave. */
export function wrapped(command: string, file: string | undefined, errorsApart: boolean): string {
  const start = errorsApart ? START : `${START}; ${JOIN_ERRORS}`;
  const body = `$ErrorActionPreference = 'Continue'\n${file ? fromFile(file) : command}\n${END}`;
  // As plain output an error keeps its place in the script, which Write-Error replaces with its own.
  const report = (error: string): string =>
    `${errorsApart ? `Write-Error -ErrorRecord ${error} -ErrorAction Continue` : error}; ${exitLater("1")}`;
  if (STOPS_AT_ERRORS.test(command)) return `${start}\ntry {\n${body}\n} catch { ${report("$_")} }`;
  // A `throw` ends at the first scope in which errors are silent.
  const silent = "$ErrorActionPreference = 'SilentlyContinue'";
  return `${start}\n& { ${silent}; & {\n${body}\n}; if (-not $?) { ${report("$Error[0]")} } }`;
}

/** Group policy can forbid script files, whatever `-ExecutionPolicy` says. The file's text is then run as a command. */
function fromFile(file: string): string {
  // PowerShell takes the curly single quotes for quotes too.
  const path = `'${file.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  const validate = `$ExecutionContext.InvokeCommand.GetCommand(${path}, 'ExternalScript').ValidateScriptInfo($Host)`;
  return [
    `try { ${validate} } catch { $deskhandNoScripts = $true }`,
    `if ($deskhandNoScripts) { Invoke-Expression (Get-Content -Raw -LiteralPath ${path}) }`,
    `else { & ${path} }`,
  ].join("\n");
}
