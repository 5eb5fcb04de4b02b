import { statSync } from "node:fs";
import { extname, join } from "node:path";
import { assetPath, listAssets } from "../../platform/assets.ts";
import { Failure } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { absolutePath, withSlashes } from "../../platform/paths.ts";

const ENDINGS = [".png", ".jpg", ".jpeg"];

/** The file of a template: beside the flow, in the project, in the home folder, then in the executable. */
export function findTemplate(name: string, { folder, project }: { folder?: string; project: string }): string {
  const names = ENDINGS.includes(extname(name).toLowerCase()) ? [name] : ENDINGS.map((ending) => name + ending);
  const roots = folder ? [folder, project] : [project];
  const folders = [...roots.flatMap((root) => [root, join(root, "templates")]), join(homeFolder(), "templates")];
  const path = folders
    .flatMap((base) => names.map((file) => absolutePath(base, file)))
    .find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile());
  if (path) return path;
  const shipped = listAssets("templates").find((asset) => names.some((n) => asset === `templates/${withSlashes(n)}`));
  if (shipped) return assetPath(shipped);
  throw new Failure("gui.no_template", { name, folders: [...new Set(folders)] });
}
