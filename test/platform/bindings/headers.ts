// Asks a compiler what the headers say. Wine's are made for the host's compiler. What they lack is taken from MinGW-w64's.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { condaPackage } from "../../support/conda.ts";

export const HEADER_PACKAGES = ["g++", "libwine-dev", "micromamba"];

const FLAGS = "-x c++ -std=c++20 -w -fshort-wchar -I/usr/include/wine/wine/windows".split(" ");
const FROM_WINE = "initguid windows shellapi shellscalingapi dwmapi wincrypt winnetwk oleacc uiautomation".split(" ");
/** The parts that are needed of those headers that cannot be included beside Wine's. */
const FROM_MINGW = {
  "wingdi.h": /^#define CAPTUREBLT .*/gm,
  "uiautomationcore.h": /^enum (ToggleState|ExpandCollapseState) \{[^}]*\};/gm,
};
const INCLUDES = `
#include <cstdio>
#include <type_traits>
#define CINTERFACE
#define UNICODE
#define _WIN32_WINNT 0x0a00
${FROM_WINE.map((name) => `#include <${name}.h>`).join("\n")}
// With this, fields that Microsoft calls reserved have their names.
#define __WINESRC__
#include <winternl.h>
typedef BOOL WINBOOL;
`;
const PRINTERS = `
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

export interface Headers {
  /** Every name that they define or use. */
  names: Set<string>;
  /** What each statement prints. They may call `show`, `signature` and `FIELD`. */
  ask(statements: string[]): string[];
}

export async function openHeaders(): Promise<Headers> {
  const prefix = await condaPackage("mingw-w64-ucrt-x86_64-headers-git", "12.0.0.r4.gg4f2fc60ca");
  const mingw = join(prefix, "x86_64-w64-mingw32/sysroot/usr/include");
  const parts = Object.entries(FROM_MINGW).flatMap(([file, part]) =>
    readFileSync(join(mingw, file), "utf8").match(part),
  );
  const preamble = [INCLUDES, `#include "${mingw}/wtsapi32.h"`, ...parts, PRINTERS].join("\n");
  const compile = (main: string, ...more: string[]): string =>
    execFileSync("g++", [...FLAGS, "-idirafter", mingw, ...more, "-"], {
      input: preamble + main,
      encoding: "utf8",
      maxBuffer: 1e8,
      stdio: "pipe",
    });
  return {
    names: new Set(compile("", "-E", "-P", "-dD").match(/\w+/g)),
    ask(statements) {
      const folder = mkdtempSync(join(tmpdir(), "deskhand-headers-"));
      try {
        const program = join(folder, "ask");
        compile(`int main() {\n${statements.map((one) => `${one}; puts("");`).join("\n")}\n}`, "-o", program);
        return execFileSync(program, { encoding: "utf8" })
          .split("\n")
          .map((line) => line.trim());
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
  };
}
