import { loadFlow } from "../../src/flows/load.ts";
import { sandbox } from "../support/sandbox.ts";

export function flowOf(text, given = {}) {
  const box = sandbox({ "f.yaml": text });
  return loadFlow(box.path("f.yaml"), { given, project: box.project });
}
