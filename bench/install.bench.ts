// What an install with npm takes, from a tarball and from git.
import { install } from "../test/package/installed.ts";

for (const from of ["tarball", "git URL"] as const) {
  const host = await install(from);
  console.log(`From a ${from}: ${host.megabytes} MB. ${host.warnings.trim() || "No warning."}`);
  host.remove();
}
