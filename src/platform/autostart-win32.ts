import type { LogOnEntry } from "./autostart.ts";
import { Failure } from "./errors.ts";
import { dll } from "./win32/api.ts";

// Not reg.exe, which company policy often disables.
const advapi32 = dll("advapi32");
const SetValue = advapi32("LONG RegSetKeyValueW(HANDLE, LPCWSTR, LPCWSTR, DWORD, void *, DWORD)");
const GetValue = advapi32("LONG RegGetValueW(HANDLE, LPCWSTR, LPCWSTR, DWORD, void *, void *, void *)");
const DeleteValue = advapi32("LONG RegDeleteKeyValueW(HANDLE, LPCWSTR, LPCWSTR)");

const HKEY_CURRENT_USER = 0x80000001 | 0;
const RUN = "Software\\Microsoft\\Windows\\CurrentVersion\\Run";
const REG_SZ = 1;
const RRF_RT_ANY = 0xffff;
const MAX_LINE = 260;

export function runKeyEntry(name: string): LogOnEntry {
  const place = `HKCU\\${RUN}\\${name}`;
  const check = (error: number): void => {
    if (error !== 0) throw new Failure("platform.registry_refused", { place, error });
  };
  return {
    place,
    exists: () => GetValue(HKEY_CURRENT_USER, RUN, name, RRF_RT_ANY, null, null, null) === 0,
    write(commandLine) {
      // No path holds a quote, but a closing backslash would escape ours.
      const line = commandLine.map((part) => `"${part.replace(/\\$/, "\\\\")}"`).join(" ");
      if (line.length > MAX_LINE) {
        throw new Failure("platform.log_on_line_too_long", { line, limit: MAX_LINE });
      }
      const data = Buffer.from(`${line}\0`, "utf16le");
      check(SetValue(HKEY_CURRENT_USER, RUN, name, REG_SZ, data, data.length));
    },
    remove: () => check(DeleteValue(HKEY_CURRENT_USER, RUN, name)),
  };
}
