const word = (text: string): string => (/\s/.test(text) ? `"${text}"` : text);

/** Recording a flow. */
export const record = {
  "flows.record_needs_app": () =>
    'Name the program to record, as in --app notepad. "deskhand gui windows" lists those that are open.',
  "flows.cannot_record": ({ program, cause }: { program: string; cause: string }) =>
    `${program} cannot be recorded. ${cause}`,
  "flows.recording_replaces": ({ file }: { file: string }) =>
    `This will replace ${file}, which is then kept as ${file}.bak.`,
  "flows.recording": ({ program, keys }: { program: string; keys: string }) =>
    `Recording ${program}. Do the chore once, and wait for each result to show. To stop, press ${keys}, or Ctrl+C here.`,
  "flows.recording_sign": ({ program, keys }: { program: string; keys: string }) =>
    `● Deskhand is recording ${program}. ${keys} stops it.`,
  "flows.recording_stopped": () => "Recording has stopped. Working out the steps…",
  "flows.recording_full": ({ limit }: { limit: number }) =>
    `Recording stopped at the limit of ${limit} clicks and keys. Record the rest as another flow, and join them with call.`,
  "flows.recording_cut_short": ({ cause }: { cause: string }) => `Recording stopped early: ${cause}`,
  "flows.nothing_recorded": ({ program, notes }: { program: string; notes: string[] }) =>
    [`No step was recorded in ${program}, so nothing was written.`, ...notes].join("\n"),
  "flows.recorded_no_target": ({ after }: { after: number }) =>
    `Left out after step ${after}: something was done at a place with no text, and no picture that tells it from others. If it is needed, add it with a target of {text, offset}.`,
  "flows.recorded_by_ocr": ({ label, text }: { label: string; text: string }) =>
    `Check the text for "${label}": ${JSON.stringify(text)} was read from the screen, as the keys did not account for it.`,
  "flows.recorded_unseen_text": ({ step }: { step: number }) =>
    `Check the text at step ${step}: some of it was pasted or composed, in a place that cannot be read.`,
  "flows.recorded_secret": ({ name }: { name: string }) =>
    `Text that was hidden, or is a password, was not stored. Put it in the environment variable ${name}, and list that name under gui.secrets.`,
  "flows.recorded_fixed_cell": ({ cell }: { cell: string }) =>
    `Every row will go into the cell ${cell}. For a line each, write it as "${cell.replace(/\d+/, "")}\${row_number}".`,
  "flows.columns_unused": ({ columns }: { columns: string[] }) =>
    `No step uses the data's ${columns.length > 1 ? "columns" : "column"} ${columns.map((one) => JSON.stringify(one)).join(", ")}.`,
  "flows.offer": ({ value, name }: { value: string; name: string }) => `  ${JSON.stringify(value)} becomes \${${name}}`,
  "flows.offer_columns": () => "Take these values from the data's columns?",
  "flows.offer_parameters": () => "Make these values parameters, to come from a spreadsheet or from --set?",
  "flows.recorded": ({ file, name, data }: { file: string; name: string; data?: string }) =>
    `Saved as ${file}. Read it over, then run: deskhand flow run ${word(name)}${data ? ` --data ${word(data)}\nWhat you entered while recording is in the program already, so take that row out of the data first.` : ""}`,
};
