import { readdirSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { assetPath, listAssets } from "../platform/assets.ts";
import { Failure, unlessMissing } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { absolutePath } from "../platform/paths.ts";

export const FLOW_ENDING = /\.ya?ml$/i;

/** A flow's file: by its path, or by name in the project's flows/, the home folder's, then the examples. */
export function findFlow(name: string, project: string): string {
  const path = absolutePath(project, name);
  // The program that a flow works often has the flow's name, and lies in the project.
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  if (isFile && extname(name)) return path;
  const flows = listFlows(project);
  const wanted = name.replace(/^templates[\\/]/, "").replace(FLOW_ENDING, "");
  const found = flows.find((flow) => flow.name === wanted && (wanted === name || flow.isExample))?.path;
  if (found ?? isFile) return found ?? path;
  throw new Failure("flows.not_found", { name, known: flows.map((flow) => flow.name) });
}

/** The file that a `call` means: beside the flow that calls it, and then as for any flow. */
export function findCalledFlow(name: string, { folder, project }: { folder: string; project: string }): string {
  const beside = (FLOW_ENDING.test(name) ? [name] : [`${name}.yaml`, `${name}.yml`])
    .map((file) => absolutePath(folder, file))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  return beside ?? findFlow(name, project);
}

export function listFlows(project: string): { name: string; path: string; isExample: boolean }[] {
  const own = [project, homeFolder()].flatMap((root) =>
    (unlessMissing(() => readdirSync(join(root, "flows"))) ?? []).sort().map((file) => join(root, "flows", file)),
  );
  const isFlow = (file: string) => FLOW_ENDING.test(file);
  return [...own.filter(isFlow), ...listAssets("templates").filter(isFlow).map(assetPath)]
    .map((path) => ({ name: basename(path, extname(path)), path, isExample: !own.includes(path) }))
    .filter(({ name }, at, all) => all.findIndex((other) => other.name === name) === at);
}
