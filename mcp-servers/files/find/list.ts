import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import prettyBytes from "pretty-bytes";
import { sentence } from "../../../src/messages/index.ts";
import { shownPath } from "../../../src/platform/paths.ts";
import type { CallContext } from "../../kit/tool.ts";
import { type AreaArguments, openArea } from "./area.ts";

const MAX_FILES = 500;

export async function listFiles(args: AreaArguments, context: CallContext): Promise<string> {
  const area = await openArea(args, context);
  if (!area.glob && !area.file) return listFolder(area.folder, context);
  const find = async (): Promise<string[]> => {
    const files: string[] = [];
    for await (const file of area.files()) {
      if (area.admits(file)) files.push(file);
      if (files.length > MAX_FILES) break;
    }
    if (files.length <= MAX_FILES) files.push(...(await area.fileLinks()));
    return files.map((file) => shownPath(context.project, file)).sort();
  };
  return area.report(find, MAX_FILES, sentence("outcome.no_file_matches"));
}

function listFolder(folder: string, { mayRead }: CallContext): string {
  const names = readdirSync(folder).sort();
  if (names.length === 0) return "The folder is empty.";
  const visible = names.filter((name) => mayRead(join(folder, name)));
  if (visible.length === 0) return "The permission rules hide all that the folder holds.";
  const lines = visible.slice(0, MAX_FILES).map((name) => describe(folder, name));
  if (visible.length > MAX_FILES) lines.push(`[Only ${MAX_FILES} are shown. Narrow the path or the glob.]`);
  return lines.join("\n");
}

function describe(folder: string, name: string): string {
  try {
    const stats = statSync(join(folder, name));
    if (stats.isDirectory()) return `${name}/`;
    return `${name} (${stats.isFile() ? prettyBytes(stats.size) : "a pipe or a device"})`;
  } catch {
    return `${name} (unreadable)`;
  }
}
