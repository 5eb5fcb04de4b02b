import { findFlow } from "../../flows/find.ts";
import { type Flow, loadFlow } from "../../flows/load.ts";
import { parseAssignments } from "../../flows/params.ts";
import { realPath } from "../../platform/paths.ts";
import { repeated, toggle, type Values, valued } from "../command.ts";
import { configOption, jsonOption, modelOptions } from "../options.ts";
import { dataFlags } from "./data-flags.ts";

const set = repeated("NAME=VALUE", "a parameter");
const { sheet, encoding } = dataFlags;

export const runFlags = {
  set,
  ...dataFlags,
  heal: toggle("have the model find a target that is gone, and propose a patch"),
  ...modelOptions,
  allow: repeated("RULE", 'do not ask, such as gui or "gui(notepad)"'),
  junit: valued("FILE", "write a JUnit report"),
  ...configOption,
  json: toggle("print the result, with the values that were read"),
};
export const checkFlags = {
  set,
  data: valued("FILE", "check this file's columns and rows too"),
  sheet,
  encoding,
  ...jsonOption,
};
export const saveFlags = {
  run: valued("ID", "the run whose actions to keep; the default is the latest"),
  set: repeated("NAME=VALUE", "a typed value that is to become a parameter"),
  ...jsonOption,
};
export const recordFlags = {
  app: valued("PROGRAM", "the program to record; it is started unless it is open"),
  data: valued("FILE", "values that you type from a row of this file become its columns"),
  sheet,
  encoding,
  params: toggle("make every typed value a parameter, named after its field"),
  set: saveFlags.set,
  ...configOption,
  ...jsonOption,
};
export const everyFlag = { ...recordFlags, ...saveFlags, ...runFlags };
export type FlowFlags = Values<typeof everyFlag>;

export const here = (): string => realPath(process.cwd());

export function loadNamed(name: string, { set = [], data }: FlowFlags, { lenient = false } = {}): Flow {
  const options = { project: here(), given: parseAssignments(set), lenient, forRows: data !== undefined };
  return loadFlow(findFlow(name, here()), options);
}
