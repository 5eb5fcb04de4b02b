// The one way to call Windows. Import it only there, and only where it is needed, since it loads koffi.
import koffi, { type LibraryHandle, type TypeObject } from "koffi";
import type { Box } from "../pixels.ts";

/** A handle of any kind. 0 is none. */
export type Handle = number;
export type Native = ReturnType<LibraryHandle["func"]>;

// With these, a prototype reads as in Microsoft's documentation. A BOOL comes back as 0 or not 0.
const ALIASES = {
  int32_t: ["BOOL", "LONG", "HRESULT", "NTSTATUS"],
  uint32_t: ["DWORD", "UINT", "ULONG"],
  uint16_t: ["WORD"],
  intptr_t: ["HANDLE", "HWND", "HDC", "HMENU", "LPARAM", "WPARAM", "LRESULT"],
  str16: ["LPCWSTR"],
};
for (const [type, names] of Object.entries(ALIASES)) for (const name of names) koffi.alias(name, type);

/** Declares a struct that prototypes can then name. A name can be declared once, so the common ones are here. */
export function struct(name: string, fields: Record<string, string | TypeObject>): TypeObject {
  return koffi.struct(name, fields);
}

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

struct("POINT", { x: "LONG", y: "LONG" });
struct("SIZE", { cx: "LONG", cy: "LONG" });
struct("RECT", { left: "LONG", top: "LONG", right: "LONG", bottom: "LONG" });

export function boxOf({ left, top, right, bottom }: Rect): Box {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

const FEWEST_ARGUMENTS = 6;

/**
 * A prototype with spare parameters at its end, and the zeros to pass for them. On x64 a function ignores arguments
 * that it does not expect. Wine 10 reads a system call's fifth argument even when there is none, and without the
 * spare ones that place lies past the top of koffi's stack, so the call never returns.
 */
export function padded(prototype: string): { prototype: string; zeros: number[] } {
  const open = prototype.indexOf("(");
  const list = prototype.slice(open + 1, prototype.lastIndexOf(")")).trim();
  const parameters = list === "" || list === "void" ? [] : list.split(",");
  const zeros = Array<number>(Math.max(0, FEWEST_ARGUMENTS - parameters.length)).fill(0);
  const all = [...parameters, ...zeros.map(() => " intptr_t")];
  return { prototype: `${prototype.slice(0, open)}(${all.join(",").trim()})`, zeros };
}

/**
 * A DLL of Windows, as a function that declares its functions: `dll("user32")("BOOL IsIconic(HWND)")`.
 * Nothing is loaded or looked up before the first call.
 */
export function dll(name: string): (prototype: string) => Native {
  let library: LibraryHandle | undefined;
  return (declared) => {
    const { prototype, zeros } = padded(declared);
    let native: Native | undefined;
    return ((...args) => {
      // By its bare name, Windows would take a DLL from beside the executable first, which may be Downloads.
      library ??= koffi.load(name === "kernel32" ? "kernel32.dll" : `${systemFolder()}\\${name}.dll`);
      native ??= library.func(prototype);
      return native(...args, ...zeros);
    }) as Native;
  };
}

export const kernel32 = dll("kernel32");
export const user32 = dll("user32");
export const gdi32 = dll("gdi32");

export const GetLastError = kernel32("DWORD GetLastError()");
export const OpenProcess = kernel32("HANDLE OpenProcess(DWORD access, BOOL inherit, DWORD pid)");
export const CloseHandle = kernel32("BOOL CloseHandle(HANDLE)");
const GetSystemDirectory = kernel32("UINT GetSystemDirectoryW(void *text, UINT size)");

/** The text that a function writes into a buffer of `size` UTF-16 units. */
export function readText(write: (buffer: Buffer, size: number) => unknown, size = 512): string {
  const buffer = Buffer.alloc(2 * size + 2);
  write(buffer, size);
  const text = buffer.toString("utf16le");
  return text.slice(0, text.indexOf("\0"));
}

/** System32, whatever the environment says. */
export function systemFolder(): string {
  return readText(GetSystemDirectory);
}
