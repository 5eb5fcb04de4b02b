// A shim is a .cmd file that only starts a program, as VS Code's code.cmd does. It is read and never run, because cmd
// would take an argument's & and | for commands.
import { win32 } from "node:path";
import { withVariables } from "./child-environment.ts";

export interface Shimmed {
  file: string;
  /** The arguments that come before the caller's. */
  args: string[];
  /** The variables that the script sets. */
  env: NodeJS.ProcessEnv;
}

const NO_EFFECT = /^(|echo off|setlocal|endlocal|(rem\s|::).*|rem|(if .*errorlevel.* )?exit( \/b)?( \S+)?)$/i;
const ASSIGNMENT = /^set\s+(?:"(\w+)=([^"]*)"|(\w+)=([^&|<>^]*))$/i;
const START = /^(?:start\s+"[^"]*"\s+|call\s+)?(.+?)\s+%\*$/i;

/** What the script at `path` starts. Undefined if it does anything more than set variables and start one .exe file. */
export function readShim(path: string, text: string, inherited: NodeJS.ProcessEnv): Shimmed | undefined {
  const env: NodeJS.ProcessEnv = {};
  const expand = (part: string): string => expanded(part, path, withVariables(inherited, env));
  let words: string[] | undefined;
  for (const line of text.split("\n").map((one) => one.trim().replace(/^@/, ""))) {
    if (NO_EFFECT.test(line)) continue;
    if (words) return undefined;
    const [name, value = ""] = ASSIGNMENT.exec(line)?.slice(1).filter(Boolean) ?? [];
    if (name) {
      env[name] = expand(value) || undefined;
      continue;
    }
    const command = START.exec(line)?.[1];
    if (!command || /[&|<>^]/.test(command.replace(/"[^"]*"/g, ""))) return undefined;
    words = (command.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => expand(word.replaceAll('"', "")));
  }
  const [file = "", ...args] = words ?? [];
  if (!win32.isAbsolute(file) || !/\.exe$/i.test(file)) return undefined;
  // An Electron program is run as Node only to start itself again. It takes the same arguments directly.
  const { ELECTRON_RUN_AS_NODE, ...others } = env;
  return { file: win32.normalize(file), args: ELECTRON_RUN_AS_NODE ? [] : args, env: others };
}

function expanded(text: string, script: string, env: NodeJS.ProcessEnv): string {
  return text.replace(/%~dp0|%([\w()]+)%/gi, (_, name?: string) => {
    if (!name) return `${win32.dirname(script)}\\`;
    return Object.entries(env).findLast(([key]) => key.toUpperCase() === name.toUpperCase())?.[1] ?? "";
  });
}
