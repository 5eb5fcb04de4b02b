import { plural } from "../words.ts";
import { format } from "./flows/format.ts";
import { heal } from "./flows/heal.ts";
import { record } from "./flows/record.ts";
import { reports } from "./flows/reports.ts";
import { rows } from "./flows/rows.ts";

/** Faults in a flow's file, and why one cannot be run or saved. */
export const flows = {
  ...rows,
  ...heal,
  ...record,
  ...format,
  ...reports,
  "flows.needs": (data: { file: string; configFile: string; settings: Record<string, string[]>; rules: string[] }) => {
    const lines = [`Nothing was done. ${data.file} needs:`];
    const settings = Object.entries(data.settings).map(([key, list]) => `      ${key}: ${JSON.stringify(list)}`);
    if (settings.length > 0)
      lines.push(`- in ${data.configFile}, or in a file given with --config:`, "    gui:", ...settings);
    const flags = data.rules.map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ");
    if (flags) lines.push(`- where nobody is asked, the flags: ${flags}`);
    return lines.join("\n");
  },
  "flows.declined": () => "The user refused the flow.",
  "flows.secret_unset": ({ where, name }: { where: string; name: string }) =>
    `${where}: the environment variable ${name} is not set.`,
  "flows.program_denied": ({ file, name }: { file: string; name: string }) =>
    `${file} works ${name}, and a rule denies that.`,
  "flows.read_denied": ({ file, path, reason }: { file: string; path: string; reason: string }) =>
    `${file} reads ${path}, but ${reason}.`,
  "flows.not_found": ({ name, known }: { name: string; known: string[] }) =>
    `There is no flow "${name}". Give a file, or one of: ${known.join(", ")}.`,
  "flows.too_many_steps": ({ file, limit }: { file: string; limit: number }) =>
    `${file} is over the limit of ${limit} steps. Split it.`,
  "flows.name_taken": ({ where, name }: { where: string; name: string }) => `${where}: the name "${name}" is taken.`,
  "flows.no_app": ({ where }: { where: string }) => `${where}: name the program that the flow works, as "app: NAME".`,
  "flows.newer": ({ path, version, supported }: { path: string; version: unknown; supported: number }) =>
    `${path} is a flow of version ${version}, and this Deskhand reads ${supported}. Update Deskhand.`,
  "flows.too_deep": ({ path, limit }: { path: string; limit: number }) =>
    `${path} is nested deeper than the limit of ${limit} levels.`,
  "flows.faults": ({ earlier, next }: { earlier: string; next: string }) => `${earlier}\n${next}`,
  "flows.unquoted_parameter": ({ cause }: { cause: string }) => `${cause} Inside { } or [ ], put "\${name}" in quotes.`,
  "flows.at": ({ where, cause }: { where: string; cause: string }) => `${where}: ${cause}`,
  "flows.bad_assignment": ({ text }: { text: string }) => `Write a parameter as NAME=VALUE, not "${text}".`,
  "flows.unknown_parameter": ({ file, name, known }: { file: string; name: string; known: string[] }) =>
    `${file} has no parameter "${name}". Its parameters are: ${known.join(", ") || "none"}.`,
  "flows.missing_parameters": ({
    file,
    missing,
  }: {
    file: string;
    missing: { name: string; isPath: boolean; description?: string }[];
  }) => {
    const flags = missing.map(
      ({ name, isPath, description }) =>
        `  --set ${name}=${isPath ? "PATH" : "VALUE"}${description ? `   ${description}` : ""}`,
    );
    return [`${file} needs:`, ...flags].join("\n");
  },
  "flows.empty_step": ({ where, kind }: { where: string; kind: string }) =>
    `${where}: ${kind} is empty. Put text that begins with # in quotes.`,
  "flows.unknown_name": ({ where, name, known }: { where: string; name: string; known: string[] }) =>
    `${where}: \${${name}} is not a parameter, nor surely read before this step. Known here: ${known.join(", ") || "none"}. For the text itself write $\${${name}}.`,
  "flows.session_target": ({ where, key }: { where: string; key: string }) =>
    `${where}: a ${key} lasts for one session only. Name the target by text, role or template.`,
  "flows.if_without_then": ({ where }: { where: string }) => `${where}: if needs then, with a list of steps.`,
  "flows.no_steps": ({ where, key }: { where: string; key: string }) => `${where}: ${key} needs a list of steps.`,
  "flows.else_alone": ({ where }: { where: string }) =>
    `${where}: else belongs to an if. Write it with no dash, in line with that if's then.`,
  "flows.handler_usage": ({ where }: { where: string }) =>
    `${where}: a handler is written as "- if: CONDITION", with steps under then, and has no else.`,
  "flows.handler_failed": ({ where, cause }: { where: string; cause: string }) =>
    `The handler at ${where} failed. ${cause}`,
  "flows.handler_in_vain": ({ where, limit }: { where: string; limit: number }) =>
    `The condition of the handler at ${where} still holds, after handlers have run ${limit} times in this step. Make its steps end it.`,
  "flows.call_by_value": () => "The flow to call must be known before the run. Write its name out.",
  "flows.call_unreadable": ({ file }: { file: string }) => `The rules do not let ${file} be read.`,
  "flows.calls_itself": ({ file }: { file: string }) => `${file} would call itself without end. Use repeat.`,
  "flows.calls_too_deep": ({ limit }: { limit: number }) => `Calls are nested deeper than the limit of ${limit}.`,
  "flows.call_has_rows": ({ file }: { file: string }) => `${file} has each_row, so it cannot be called.`,
  "flows.call_lacks": ({ where, flow, names }: { where: string; flow: string; names: string[] }) =>
    `${where}: ${flow} needs values. Add: with: {${names.map((name) => `${name}: VALUE`).join(", ")}}`,
  "flows.repeated_in_vain": ({ max, seen }: { max: number; seen: string }) =>
    `It did not come true in ${plural(max, "round")}. ${seen}`,
  "flows.two_actions": ({ where, kinds }: { where: string; kinds: string[] }) =>
    `${where}: one step has ${kinds.join(" and ")}. Begin each with a dash.`,
  "flows.step_usage": ({ kinds }: { kinds: string[] }) =>
    `a step is written as "- click: OK", with one of: ${kinds.join(", ")}`,
  "flows.nothing_to_save": () => "No desktop action has succeeded in this session, so there is nothing to save.",
  "flows.bad_name": ({ name }: { name: string }) =>
    `"${name}" cannot name a flow. Use letters, digits and dashes, or a path that ends in .yaml.`,
  "flows.target_not_durable": ({ action }: { action: string }) =>
    `The target of "${action}" has no text, and no picture that tells it from others, so no flow can find it again. Do the job with a target of {text, offset} there.`,
  "flows.bad_parameter_name": ({ name }: { name: string }) =>
    `"${name}" cannot name a parameter. Use letters, digits, _ and -.`,
  "flows.value_not_typed": ({ value, name }: { value: string; name: string }) =>
    `No step has the value ${JSON.stringify(value)} for "${name}". Give each parameter its own text, just as it was typed.`,
  "flows.save_or_run": () => "Give save or run, not both.",
  "flows.mark_not_saved": ({ cause }: { cause: string }) =>
    `Where this flow stands in the session could not be noted (${cause}), so a later save may not continue from it.`,
};
