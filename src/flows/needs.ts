// What a flow needs besides its own file, so that all of it is checked before the first action.

import { findTemplate } from "../gui/see/templates.ts";
import { UsageError } from "../platform/errors.ts";
import { absolutePath } from "../platform/paths.ts";
import { type Flow, type Source, stepsOf } from "./flow.ts";
import { mapText } from "./format.ts";

export interface Use {
  value: string;
  /** `file:line` of the step. */
  where: string;
  source: Source;
}

/** Every value of one key in the steps, except values that still hold a placeholder. */
export function usesOf(flow: Flow, key: "template" | "file" | "secret"): Use[] {
  const uses = new Map<string, Use>();
  for (const { action, line, late, source } of stepsOf(flow)) {
    mapText(action, (value, keys) => {
      const isKnown = keys.at(-1) === key && !late.some((name) => value.includes(`\${${name}}`));
      const id = key === "template" ? `${source.folder} ${value}` : value;
      if (isKnown && !uses.has(id)) uses.set(id, { value, where: `${source.file}:${line}`, source });
    });
  }
  return [...uses.values()];
}

/** The files of the flow's templates. One that is missing is a `UsageError`. */
export function templatesOf(flow: Flow): Use[] {
  return usesOf(flow, "template").map(({ value, where, source }) => {
    try {
      return { value: findTemplate(value, source), where, source };
    } catch (error) {
      throw new UsageError("flows.at", { where, cause: error as Error });
    }
  });
}

export function watchedFilesOf(flow: Flow): string[] {
  return usesOf(flow, "file").map(({ value }) => absolutePath(flow.project, value));
}

/** Throws unless each template is a picture that can be looked for. */
export async function checkTemplates(flow: Flow): Promise<void> {
  for (const { value, where } of templatesOf(flow)) {
    const [{ readTemplate }, { assertDistinct }] = await Promise.all([
      import("../vision/codec.ts"),
      import("../vision/template.ts"),
    ]);
    try {
      assertDistinct((await readTemplate(value)).pixels);
    } catch (error) {
      throw new UsageError("flows.at", { where, cause: error as Error });
    }
  }
}
