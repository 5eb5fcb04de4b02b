import { findFlow } from "../../flows/find.ts";
import { type Flow, loadFlow } from "../../flows/load.ts";
import { parseAssignments } from "../../flows/params.ts";
import { realPath } from "../../platform/paths.ts";
import { repeated, toggle, type Values, valued } from "../command.ts";
import { configOption, jsonOption, modelOptions } from "../options.ts";
import { dataFlags } from "./data-flags.ts";

const set = repeated("NAME=VALUE", "flow --set");
const { sheet, encoding } = dataFlags;

export const runFlags = {
  set,
  ...dataFlags,
  heal: toggle("flow --heal"),
  ...modelOptions,
  allow: repeated("RULE", "flow --allow"),
  junit: valued("FILE", "flow --junit"),
  ...configOption,
  json: toggle("flow --json"),
};
export const checkFlags = {
  set,
  data: valued("FILE", "flow check --data"),
  sheet,
  encoding,
  ...jsonOption,
};
export const saveFlags = {
  run: valued("ID", "flow --run"),
  set: repeated("NAME=VALUE", "flow save --set"),
  ...jsonOption,
};
export const recordFlags = {
  app: valued("PROGRAM", "flow --app"),
  data: valued("FILE", "flow record --data"),
  sheet,
  encoding,
  params: toggle("flow --params"),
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
