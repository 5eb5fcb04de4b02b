import type { LogOnEntry } from "./autostart.ts";
import { Failure } from "./errors.ts";
import { deleteValue, HKEY, hasValue, setTextValue } from "./win32/registry.ts";

const RUN = "Software\\Microsoft\\Windows\\CurrentVersion\\Run";
const MAX_LINE = 260;

export function runKeyEntry(name: string): LogOnEntry {
  const place = `HKCU\\${RUN}\\${name}`;
  const check = (error: number): void => {
    if (error !== 0) throw new Failure("platform.registry_refused", { place, error });
  };
  return {
    place,
    exists: () => hasValue(HKEY.CURRENT_USER, RUN, name),
    write(commandLine) {
      // No path holds a quote, but a closing backslash would escape ours.
      const line = commandLine.map((part) => `"${part.replace(/\\$/, "\\\\")}"`).join(" ");
      if (line.length > MAX_LINE) {
        throw new Failure("platform.log_on_line_too_long", { line, limit: MAX_LINE });
      }
      check(setTextValue(HKEY.CURRENT_USER, RUN, name, line));
    },
    remove: () => check(deleteValue(HKEY.CURRENT_USER, RUN, name)),
  };
}
