// Wine 10 beside the system's Wine 8. It has a UI Automation client, and runs inside its own root folder.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "../../build/project.ts";
import { once } from "../../test/support/package.ts";
import type { WineInstallation } from "../../test/support/wine.ts";
import { fetchWine10 } from "./fetch.ts";

const PREPARE = `
rm -rf "$WINEPREFIX"
"$1" wineboot --init >/dev/null 2>&1
"$2" --wait
echo disable >"$WINEPREFIX/.update-timestamp"`;

/** `folders` are seen inside as they are outside, as are the project and the temporary folder. */
export async function installWine10(folders: string[]): Promise<WineInstallation> {
  const system = await fetchWine10();
  const home = dirname(system);
  const shared = new Set(["/tmp", tmpdir(), "/usr/share/fonts", ROOT, home, ...folders]);
  const binds = [...shared].map((folder) => `--bind '${folder}' '${folder}'`).join(" ");
  const [wine, server] = ["wine64", "wineserver64"].map((name) => {
    const script = `#!/bin/sh\nexec bwrap --bind '${system}' / --dev /dev --proc /proc ${binds} /usr/lib/wine/${name} "$@"\n`;
    writeFileSync(join(home, name), script, { mode: 0o755 });
    return join(home, name);
  });
  const prepared = join(home, "prefix");
  const env = { PATH: "/usr/bin:/bin", HOME: home, WINEPREFIX: prepared, WINEDLLOVERRIDES: "mscoree,mshtml=" };
  await once(join(home, "prefix-stamp"), PREPARE, PREPARE, [wine, server], env);
  return {
    wine,
    server,
    async newPrefix(root) {
      await promisify(execFile)("cp", ["-a", prepared, root]);
      return join(root, "prefix");
    },
  };
}
