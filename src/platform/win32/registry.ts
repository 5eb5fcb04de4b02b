// The registry, without reg.exe, which company policy often disables. The name "" is a key's default value.
import { dll, readText } from "./api.ts";
import { wide } from "./process.ts";

const advapi32 = dll("advapi32");
const SetValue = advapi32("LONG RegSetKeyValueW(HANDLE, LPCWSTR, LPCWSTR, DWORD, void *, DWORD)");
const GetValue = advapi32("LONG RegGetValueW(HANDLE, LPCWSTR, LPCWSTR, DWORD, void *, void *, _Inout_ DWORD *)");
const DeleteValue = advapi32("LONG RegDeleteKeyValueW(HANDLE, LPCWSTR, LPCWSTR)");

export const HKEY = { CURRENT_USER: 0x80000001 | 0, LOCAL_MACHINE: 0x80000002 | 0 };
const REG_SZ = 1;
const RRF_RT = { REG_SZ: 0x2, ANY: 0xffff };
const MAX_CHARACTERS = 32_767;

export function hasValue(root: number, key: string, name: string): boolean {
  return GetValue(root, key, name, RRF_RT.ANY, null, null, null) === 0;
}

/** A text with its %VARIABLES% expanded, where its type asks for that. It is empty where there is none. */
export function textValue(root: number, key: string, name: string): string {
  return readText((buffer, size) => {
    if (GetValue(root, key, name, RRF_RT.REG_SZ, null, buffer, [2 * size]) !== 0) buffer.fill(0);
  }, MAX_CHARACTERS);
}

/** Returns Windows' error code, or 0. */
export function setTextValue(root: number, key: string, name: string, text: string): number {
  const data = wide(text);
  return SetValue(root, key, name, REG_SZ, data, data.length);
}

/** Returns Windows' error code, or 0. */
export function deleteValue(root: number, key: string, name: string): number {
  return DeleteValue(root, key, name);
}
