import { sentence } from "../../messages/index.ts";
import { checkDatabases } from "../../platform/database.ts";
import type { Finding } from "../../platform/finding.ts";
import { homeFolder } from "../../platform/home.ts";

/** A finding for each damaged database, whose message names the file and the remedy, or else one for all. */
export async function databaseFindings(): Promise<Finding[]> {
  const name = "databases";
  const checked = checkDatabases(homeFolder());
  const failures = checked.flatMap(({ failure }) => failure ?? []);
  if (failures.length > 0) return failures.map(({ message }) => ({ name, status: "fail", detail: message }));
  return [{ name, status: "ok", detail: sentence("doctor.databases_checked", { count: checked.length }) }];
}
