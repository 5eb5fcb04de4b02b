// Asks a compiler what the headers say. Wine's are made for the host's compiler, and have UI Automation, which
// Debian's MinGW-w64 lacks. That supplies wtsapi32.h, where Wine's is incomplete.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const HEADER_PACKAGES = ["g++", "libwine-dev", "mingw-w64-common"];

const MINGW = "/usr/share/mingw-w64/include";
const FLAGS = [
  "-x",
  "c++",
  "-std=c++20",
  "-w",
  "-fshort-wchar",
  "-I/usr/include/wine/wine/windows",
  "-idirafter",
  MINGW,
];
const HEADERS = "initguid windows shellapi shellscalingapi dwmapi wincrypt winnetwk oleacc uiautomation";
const PREAMBLE = String.raw`
#include <cstdio>
#include <type_traits>
#define CINTERFACE
#define UNICODE
#define _WIN32_WINNT 0x0a00
${HEADERS.split(" ")
  .map((name) => `#include <${name}.h>`)
  .join("\n")}
// With this, fields that Microsoft calls reserved have their names.
#define __WINESRC__
#include <winternl.h>
typedef BOOL WINBOOL;
#include "${MINGW}/wtsapi32.h"

// A type as Windows passes it on x64: its size, and that of what it points to. A large struct goes by its address.
template <class T> constexpr size_t size() { if constexpr (requires { sizeof(T); } && !std::is_void_v<T> && !std::is_function_v<T>) return sizeof(T); else return 0; }
template <class T> void type() {
  printf("%s%zu:%zu ", std::is_floating_point_v<T> ? "f" : "", size<T>() > 8 ? 8 : size<T>(), std::is_pointer_v<T> ? size<std::remove_pointer_t<T>>() : 0);
}
template <class R, class... A> void signature(R (WINAPI *)(A...)) { type<R>(); (type<A>(), ...); }
template <class T> void show(T value) {
  if constexpr (std::is_same_v<T, GUID>) {
    printf("%08x-%04x-%04x-", value.Data1, value.Data2, value.Data3);
    for (int at = 0; at < 8; at++) printf(at == 2 ? "-%02x" : "%02x", value.Data4[at]);
  } else if (sizeof(T) == 4 && (int)(long long)value < 0) printf("%d or %u", (int)(long long)value, (unsigned)(long long)value);
  else printf("%lld", (long long)value);
}
#define FIELD(type, field) printf("%zu+%zu", offsetof(type, field), sizeof(((type *)0)->field))
`;

const compile = (source: string, ...more: string[]): string =>
  execFileSync("g++", [...FLAGS, ...more, "-"], { input: source, encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" });

/** Every name that the headers define or use. */
export function namesInHeaders(): Set<string> {
  return new Set(compile(PREAMBLE, "-E", "-P", "-dD").match(/\w+/g));
}

/** What each statement prints. They may call `show`, `signature` and `FIELD`. */
export function askHeaders(statements: string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), "deskhand-headers-"));
  try {
    const program = join(folder, "ask");
    compile(`${PREAMBLE}int main() {\n${statements.map((one) => `${one}; puts("");`).join("\n")}\n}`, "-o", program);
    return execFileSync(program, { encoding: "utf8" })
      .split("\n")
      .map((line) => line.trim());
  } finally {
    rmSync(folder, { recursive: true });
  }
}
