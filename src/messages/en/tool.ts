export const tool = {
  "tool.unknown_argument": ({ name, names }: { name: string; names: string[] }) =>
    `There is no argument "${name}". The arguments are: ${names.join(", ") || "none"}.`,
  "tool.bad_arguments": ({ faults, names }: { faults: { key: string; problem: string }[]; names: string[] }) =>
    `${faults.map(({ key, problem }) => `${key || "arguments"}: ${problem}`).join("; ")}. The arguments are: ${names.join(", ") || "none"}.`,
  "tool.did_not_ask": ({ tool }: { tool: string }) =>
    `Refused: the tool ${tool} did not check its permission, so its result is withheld. This is a bug in Deskhand; tell the user.`,
  "tool.question_expired": () => "That question has expired. Make the call again.",
  "tool.unsaved": ({ name }: { name: string }) =>
    `${name} has unsaved changes in the user's editor, so it was left alone. Do not change it in another way: ask the user to save or discard them, and then read it again.`,
  "tool.editor_silent": () =>
    "It could not be learnt whether the user's editor has unsaved changes, so nothing was changed.",
  "tool.interrupted": () => "The call was interrupted. It may have partly run.",
  "tool.ask_call": ({ tool }: { tool: string }) => `Call ${tool}`,
};
