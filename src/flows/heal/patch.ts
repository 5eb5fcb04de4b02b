// A healed step as a unified diff of the flow's text, in which comments and layout stay as they are.
import { existsSync, rmSync } from "node:fs";
import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY, parsePatch } from "diff";
import { isSeq, type Node, type Pair, parseDocument, type YAMLMap } from "yaml";
import { type Target, targetShape } from "../../gui/schema.ts";
import { writeAtomic } from "../../platform/atomic.ts";
import { Failure } from "../../platform/errors.ts";
import { withSlashes } from "../../platform/paths.ts";
import { readRegularFile } from "../../platform/regular-file.ts";
import { readText } from "../../platform/text.ts";
import { type Flow, type FlowStep, type Source, stepsOf } from "../flow.ts";
import { mapText, type Written } from "../format.ts";
import { withPlaceholders } from "../params.ts";
import { expanded } from "../step.ts";
import { toInlineYaml } from "../write.ts";

export interface Repair {
  /** Tabs and menus to click first. */
  before: Target[];
  target: Target;
}

export const patchOf = ({ path }: Source): string => `${path}.patch`;

/** The arguments of an action with another target. All else in them stays. */
export function withTarget(name: string, args: object, target: Target): Written {
  if (name === "type") return { ...args, into: target };
  return { ...target, ...Object.fromEntries(Object.entries(args).filter(([key]) => !(key in targetShape))) };
}

const linesOf = (path: string): string => readText(path).replace(/\r\n?/g, "\n");

/** The text of each of the flow's files, which is taken before the run, as somebody may edit them meanwhile. */
export function textsOf(flow: Flow): Map<string, string> {
  const paths = new Set(stepsOf(flow).map(({ source }) => source.path));
  return new Map([...paths].map((path) => [path, linesOf(path)]));
}

export function toPatch(texts: Map<string, string>, repairs: Map<FlowStep, Repair>): string {
  const byFile = Map.groupBy(repairs, ([{ source }]) => source.path);
  const patches = [...byFile].map(([path, list]) => {
    const text = texts.get(path) as string;
    // A flow that is called twice has two steps for one line.
    const edits = new Map(
      list.flatMap(([step, repair]) => editsFor(text, step, repair)).map((one) => [`${one.from} ${one.to}`, one]),
    );
    const patched = [...edits.values()]
      .sort((a, b) => b.from - a.from || b.to - a.to)
      .reduce((rest, { from, to, put }) => rest.slice(0, from) + put + rest.slice(to), text);
    const name = withSlashes(list[0]?.[0].source.file ?? path);
    return createTwoFilesPatch(name, name, text, patched, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  });
  return patches.join("");
}

function editsFor(
  text: string,
  step: FlowStep,
  { before, target }: Repair,
): { from: number; to: number; put: string }[] {
  const name = step.action?.name as string;
  const document = parseDocument(text);
  const node = document.getIn(step.keys, true) as YAMLMap<Node, Node>;
  const { key, value } = node.items.find((pair) => String(pair.key) === name) as Pair<Node, Node>;
  const asWritten = (one: Target) => mapText(one, (words) => withPlaceholders(words, new Map())) as Target;
  const args = withTarget(name, (expanded(step.written) as Written)[name] as object, asWritten(target));
  const start = node.range?.[0] ?? 0;
  const list = document.getIn(step.keys.slice(0, -1), true);
  const indent = /^ */.exec(text.slice(text.lastIndexOf("\n", start) + 1))?.[0];
  const next = isSeq(list) && list.flow ? ", " : `\n${indent}- `;
  const clicks = before.map((one) => `click: ${toInlineYaml(asWritten(one))}${next}`);
  const end = text.slice(0, value?.range?.[1]).trimEnd().length;
  return [
    { from: key.range?.[0] ?? 0, to: end, put: `${name}: ${toInlineYaml(args)}` },
    { from: start, to: start, put: clicks.join("") },
  ];
}

/** Applies the patch that waits for a flow, keeps each file as `.bak`, and returns the patch. */
export function acceptPatch(flow: Flow): string {
  const path = patchOf(flow);
  if (!existsSync(path)) throw new Failure("flows.no_patch", { file: flow.file });
  const patch = linesOf(path);
  const sources = stepsOf(flow).map(({ source }) => source);
  const changes = parsePatch(patch).map((part) => {
    // The patch names a file from the folder where the flow was run, which need not be this one.
    const source = sources.find((one) => withSlashes(one.path).endsWith(`/${part.oldFileName?.replace(/^\//, "")}`));
    const patched = source && part.hunks.length > 0 && applyPatch(readText(source.path), part);
    if (!source || !patched) throw new Failure("flows.patch_stale", { patch: path });
    return { file: source.path, patched };
  });
  for (const { file, patched } of changes) {
    writeAtomic(`${file}.bak`, readRegularFile(file));
    writeAtomic(file, patched);
  }
  rmSync(path);
  return patch;
}
