import { type Document, isPair, visit } from "yaml";
import { configSchema } from "./schema.ts";
import { readYamlFile, validated, type YamlFile } from "./yaml-file.ts";

/** Reads one config file and checks it. */
export function readConfigFile(path: string): YamlFile {
  const file = readYamlFile(path, keepTextAsWritten);
  validated(file, configSchema);
  return file;
}

/** Whether the values under these keys are handed to another program as text. */
function isHandedOn([section, name, field = ""]: string[]): boolean {
  if (section === "model") return name === "llamaArgs";
  return section === "mcpServers" && ["args", "env", "headers"].includes(field);
}

/** YAML would make 7 of `007` and 1.1 of `1.10`, and would round a long id. */
function keepTextAsWritten(document: Document): void {
  visit(document, {
    Scalar(_, node, ancestors) {
      if (typeof node.value !== "number" || String(node.value) === node.source) return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(key));
      if (isHandedOn(keys)) node.value = node.source;
    },
  });
}
