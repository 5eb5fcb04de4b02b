// A flow travels with its templates and the flows that it calls. Each is put where the file that names it looks first.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, posix, win32 } from "node:path";
import { type Flow, stepsOf } from "../../flows/flow.ts";
import { usesOf } from "../../flows/needs.ts";
import { findTemplate } from "../../gui/see/templates.ts";
import { sentence } from "../../messages/index.ts";
import { Failure, UsageError } from "../../platform/errors.ts";
import { isInside } from "../../platform/paths.ts";

const MOST_MEGABYTES = 20;

export interface Bundle {
  /** The flow's own file among `files`. */
  flow: string;
  /** The content of each file in Base64, by its relative path. */
  files: Record<string, string>;
}

export function bundleOf(flow: Flow): Bundle {
  const files = new Map<string, string>();
  let bytes = 0;
  const put = (place: string, path: string, where: string): string => {
    const content = readFileSync(path).toString("base64");
    if ((files.get(place) ?? content) !== content) throw new UsageError("pool.name_clash", { where, name: place });
    if (!files.has(place)) bytes += content.length * 0.75;
    if (bytes > MOST_MEGABYTES * 1e6) throw new UsageError("pool.flow_too_large", { megabytes: MOST_MEGABYTES });
    files.set(place, content);
    return place;
  };
  const add = (own: Flow, place: string): void => {
    const beside = (name: string, path: string, where: string): string => {
      if (win32.isAbsolute(name) || name.startsWith("~")) throw new UsageError("pool.absolute_file", { where, name });
      const ending = extname(name).toLowerCase() === extname(path).toLowerCase() ? "" : extname(path);
      return put(posix.join(posix.dirname(place), name.replaceAll("\\", "/") + ending), path, where);
    };
    for (const { value, where, source } of usesOf(own, "template")) {
      if (source.path === own.path) beside(value, findTemplate(value, source), where);
    }
    for (const step of stepsOf(own)) {
      if (step.kind !== "call" || !step.callee || step.source.path !== own.path) continue;
      add(step.callee, beside(step.flow, step.callee.path, `${own.file}:${step.line}`));
    }
  };
  const main = put(basename(flow.path), flow.path, flow.file);
  add(flow, main);
  // A name may begin with "../", so the flow lies as many folders deep as it takes to keep all inside the bundle.
  const depth = Math.max(...[...files.keys()].map((place) => place.split("/").lastIndexOf("..") + 1));
  const inside = (place: string) => posix.join("_/".repeat(depth), place);
  return {
    flow: inside(main),
    files: Object.fromEntries([...files].map(([place, content]) => [inside(place), content])),
  };
}

/** Writes the files into an empty folder, and gives the path of the flow. */
export function unpack({ flow, files }: Bundle, folder: string): string {
  const pathOf = (place: string): string => {
    const path = join(folder, place);
    if (isInside(folder, path)) return path;
    throw new Failure("pool.bad_job", { reason: sentence("pool.outside_folder", { path: place }) });
  };
  for (const [place, content] of Object.entries(files)) {
    mkdirSync(dirname(pathOf(place)), { recursive: true });
    writeFileSync(pathOf(place), Buffer.from(content, "base64"));
  }
  return pathOf(flow);
}
