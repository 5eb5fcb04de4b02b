import { plural } from "../../words.ts";

const quoted = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

/** Data files, their rows, and the results. */
export const rows = {
  "flows.needs_data": ({ flag }: { flag: string }) => `--${flag} goes with --data FILE.`,
  "flows.bad_max_failures": ({ given }: { given: string }) =>
    `--max-failures takes a whole number from 1, not "${given}".`,
  "flows.no_data_file": ({ path }: { path: string }) => `There is no data file ${path}.`,
  "flows.data_too_large": ({ limit }: { limit: number }) => `It is over the limit of ${limit} MB. Split it.`,
  "flows.data_format": ({ path }: { path: string }) =>
    `${path} is an .xls or .ods workbook, or has a password. Save it as .xlsx with no password, or as CSV.`,
  "flows.data_empty": ({ path }: { path: string }) => `${path} is empty.`,
  "flows.data_encoding": ({ path, encoding }: { path: string; encoding: string }) =>
    `${path} does not read as text in the encoding ${encoding}. Save it as "CSV UTF-8" or .xlsx, or name its encoding, as in --encoding windows-1252 or --encoding gbk.`,
  "flows.unknown_encoding": ({ encoding }: { encoding: string }) =>
    `"${encoding}" is no encoding. Give one such as windows-1252, gbk, big5 or shift_jis.`,
  "flows.bad_csv": ({ path, row, cause }: { path: string; row: number; cause: string }) =>
    `${path}: the quotation marks from row ${row} on do not pair up (${cause}). Save it again from a spreadsheet.`,
  "flows.bad_workbook": ({ path, cause }: { path: string; cause: string }) =>
    `${path} cannot be read as a workbook: ${cause} Save it again as .xlsx or as CSV.`,
  "flows.no_sheets": ({ path }: { path: string }) => `${path} is a text file, which has no sheets. Leave out --sheet.`,
  "flows.no_such_sheet": ({ path, name, sheets }: { path: string; name: string; sheets: string[] }) =>
    `${path} has no sheet "${name}". Its sheets are: ${quoted(sheets)}.`,
  "flows.which_sheet": ({ path, sheets }: { path: string; sheets: string[] }) =>
    `${path} has the columns on several sheets: ${quoted(sheets)}. Choose one with --sheet NAME.`,
  "flows.hidden_rows": ({ path, count, first }: { path: string; count: number; first?: number }) =>
    `${path} has ${plural(count, "row")} hidden or filtered out, from row ${first}. Show them to have them entered, or delete them.`,
  "flows.no_rows": ({ path, header }: { path: string; header: number }) =>
    `${path} has no rows under its header, which is row ${header}.`,
  "flows.uses_no_column": ({ file }: { file: string }) =>
    `${file} would do the same for every row. Write "\${NAME}" where it is to type the column NAME.`,
  "flows.missing_columns": (data: { path: string; file: string; missing: string[]; row: number; headings: string[] }) =>
    `${data.path} has no column ${quoted(data.missing)}, which ${data.file} needs. Its row ${data.row} has: ${quoted(data.headings)}. Add or rename the column, or give all rows one value with --set.`,
  "flows.column_twice": ({ path, row, name }: { path: string; row: number; name: string }) =>
    `${path} has the column "${name}" twice in row ${row}. Rename one.`,
  "flows.column_and_set": ({ path, name }: { path: string; name: string }) =>
    `"${name}" is both set and a column of ${path}. Leave out --set, or rename the column.`,
  "flows.columns_defaulted": ({ names }: { names: string[] }) =>
    `The data has no column ${quoted(names)}, so every row gets the flow's default.`,

  "flows.row_not_entered": ({ fault }: { fault: string }) => `Nothing was entered. ${fault}`,
  "flows.row_lacks": ({ name }: { name: string }) => `The row has no value for "${name}".`,
  "flows.cell_has_lines": ({ name }: { name: string }) =>
    `"${name}" has a line break or a tab, which would press Enter or Tab. If its field takes those, declare it under params as "${name}: {type: lines}".`,
  "flows.cell_has_control": ({ name }: { name: string }) => `"${name}" has a control character, which no key types.`,
  "flows.bad_cell": ({ name, cause }: { name: string; cause: string }) => `"${name}" ${cause}`,
  "flows.cell_error": ({ value }: { value: string }) => `shows the error ${value}.`,
  "flows.cell_not_calculated": () => "is a formula with no stored result. Open the file in a spreadsheet and save it.",
  "flows.uneven_row": ({ cells, columns, separator }: { cells: number; columns: number; separator: string }) =>
    `The row has ${plural(cells, "cell")} and the header ${columns}. Put quotation marks around a value that has ${JSON.stringify(separator)} in it, and keep the separators of empty cells.`,
  "flows.row_of_sums": ({ word }: { word: string }) =>
    `It begins with "${word}", as a row of sums does. Take it out of the data.`,
  "flows.row_of_units": () =>
    "It has only words, above columns of numbers, as a row of units does. Take it out of the data.",
  "flows.row_cut_off": ({ cause }: { cause?: string }) =>
    `This row was begun, and its end was not seen. Look in the program, then change its status to "done" or "not run".${cause ? ` ${cause}` : ""}`,
  "flows.rows_stopped": () => "Stopped between two rows.",
  "flows.failures_in_a_row": ({ count, last }: { count: number; last: string }) =>
    `Stopped, since ${plural(count, "row")} failed one after another; --max-failures sets how many may. The last: ${last}`,
  "flows.not_ready_after_row": ({ row, cause }: { row: number; cause: string }) =>
    `Stopped, since the program could not be made ready again after row ${row}. ${cause}`,

  "flows.decide_unknown": () =>
    'Look in the program for each unknown row. In the results, change its status to "done", or to "not run" to have --resume enter it.',
  "flows.redo_failed": () =>
    'To try a failed row again, correct it in the data or change its status to "not run", and add --resume.',
  "flows.resume_rest": () => "To go on with the rows that were not run, add --resume.",
  "flows.no_such_row": ({ session, row }: { session: string; row: number }) => `The run ${session} has no row ${row}.`,
  "flows.resume_or_again": () => "Give --resume or --again, not both.",
  "flows.results_ending": ({ path }: { path: string }) => `End the name of the results in .xlsx, .csv or .tsv: ${path}`,
  "flows.results_over_data": ({ path }: { path: string }) => `${path} is the data itself. Give --out another name.`,
  "flows.results_in_use": ({ path }: { path: string }) => `Another run is writing ${path}. Wait for it, or stop it.`,
  "flows.results_unwritable": ({ path, cause }: { path: string; cause: string }) =>
    `Nothing was done, since ${path} cannot be written (${cause}). Close it if it is open in a spreadsheet.`,
  "flows.results_behind": ({ path, cause }: { path: string; cause: string }) =>
    `${path} cannot be written (${cause}). Close it if it is open in a spreadsheet. No result is lost: --resume writes it again.`,
  "flows.journal_unwritable": ({ path, cause }: { path: string; cause: string }) =>
    `Stopped, since the rows cannot be noted in ${path} (${cause}). Go on with --resume once that is mended.`,
  "flows.not_results": ({ path }: { path: string }) =>
    `${path} is there already, and has no columns status and message. Give --out another name.`,
  "flows.no_journal": ({ path, journal }: { path: string; journal: string }) =>
    `${path} has results, but ${journal} is missing, which says what was entered. Put it back, or enter every row with --again.`,
  "flows.already_entered": ({ path, count }: { path: string; count: number }) =>
    `Nothing was done. By ${path}, an earlier run entered or began ${count} of these rows. Add --resume to go on with the rest, or --again to enter every row once more.`,
  "flows.entered_row_changed": ({ path, row, status }: { path: string; row: number; status: string }) =>
    `Nothing was done. What was row ${row} is "${status}", but ${path} no longer has it with the same values, so it might be entered twice. Put it back as it was, or put the rows that are left in a new file.`,
  "flows.bad_status": ({ path, row, status }: { path: string; row: number; status: string }) =>
    `${path} has the status "${status}" for row ${row} of the data. Write "done", "failed", or "not run" to have it entered.`,
};
