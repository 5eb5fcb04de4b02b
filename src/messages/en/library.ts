export const library = {
  "library.bad_input": ({ faults }: { faults: { key: string; problem: string }[] }) =>
    faults.map(({ key, problem }) => (key ? `${key}: ${problem}` : problem)).join("; "),
  "library.no_folder": ({ folder }: { folder: string }) => `The project, ${folder}, is not a folder.`,
  "library.bad_tool": ({ name }: { name: string }) =>
    `The tool ${name} needs a function run and, as its input, a JSON Schema or a schema that gives one, as zod 4.2 and later do.`,
  "library.bad_schema": ({ name, cause }: { name: string; cause: string }) =>
    `The JSON Schema of the tool ${name} cannot be checked: ${cause}`,
  "library.same_tool": ({ name }: { name: string }) => `Two tools are called ${name}. Rename one.`,
  "library.server_name_taken": ({ name }: { name: string }) =>
    `The config has an MCP server called ${name}, which is the name of a program's own tools. Rename that server.`,
  "library.untrusted": ({ files }: { files: string[] }) =>
    `Settings in ${files.join(" and ")} are ignored until you run "deskhand trust", or give the file as configFile.`,
  "library.bad_answer": () => 'onQuestion must give an answer such as {action: "accept"}.',
  "library.callback_failed": ({ cause }: { cause: string }) => `The program's own function failed: ${cause}`,
  "library.too_large": ({ megabytes }: { megabytes: number }) =>
    `A call or a tool's result may have at most ${megabytes} MiB as JSON. Put the content in a file, and name that.`,
  "library.cut_off": () => "The answer was cut off at the model's output limit. Raise model.maxOutputTokens.",
  "library.needs_data": ({ option }: { option: string }) => `${option} goes with data. Give that too, or leave it out.`,
  "library.rows_not_done": ({ counts, out, reason }: { counts: string; out: string; reason: string }) =>
    `${reason}\nRows: ${counts}. Results: ${out}`.trim(),
  "library.failed": ({ message }: { message: string }) => message,
  "library.cannot_write_trace": ({ path, cause }: { path: string; cause: string }) =>
    `The trace could not be written to ${path}: ${cause}`,
  "library.closed": () => "It has been closed. Open a new one.",
  "library.crashed": ({ cause, output }: { cause: string; output: string }) =>
    `Deskhand's process ended unexpectedly (${cause}).${output.trim() && ` It wrote:\n${output.trim()}`}`,
  "library.no_node": ({ version }: { version: string }) =>
    `Deskhand needs Node 24, and this is Node ${version}. Install Node 24 or, on x64 Windows or Linux, install Deskhand again without --omit=optional.`,
  "library.not_for_people": () => 'Only the library starts this. Write: import { createAgent } from "deskhand".',
};
