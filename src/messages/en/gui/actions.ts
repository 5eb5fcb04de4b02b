import { plural } from "../../words.ts";
import { type Click, clickVerb, joined, quote, quoteAll, stateName } from "./phrases.ts";
/** What each action did, and how it can fail. */
export const actions = {
  "gui.typed_differs": ({ secret, text, found }: { secret?: string; text?: string; found: string }) =>
    `Typed ${secret ? `the secret ${secret}` : quote(text ?? "")}, but ${found}`,
  "gui.typed": ({
    secret,
    characters,
    field,
    readBack,
  }: {
    secret?: string;
    characters?: number;
    field?: string;
    readBack: boolean;
  }) => {
    const what = secret ? `the secret ${secret}` : plural(characters ?? 0, "character");
    return `typed ${what}${field ? ` in ${field}` : ""}; ${readBack ? "read back" : "it could not be read back"}`;
  },
  "gui.pressed": ({ keys }: { keys: string }) => `pressed ${keys}`,
  "gui.closed_before_keys": () => "The window closed before any key was pressed.",
  "gui.changed_during_question": () =>
    "A window or menu opened or closed while the question was open, so no key was pressed.",
  "gui.control_character": () => "The text has a control character. Press keys with key.",
  "gui.field_opened_window": ({ title }: { title: string }) =>
    `The click on the field brought up ${quote(title)}, so nothing was typed.`,
  "gui.caret_elsewhere": ({ element }: { element?: string }) =>
    `The click ${element ? `left the caret in ${element}` : "did not bring the caret there"}, so nothing was typed.`,
  "gui.program_busy": ({ title }: { title: string }) => `${quote(title)} is not answering, so no more input was sent.`,
  "gui.secret_in_cell": () => "A secret is not typed into a table, where it could not be kept out of the pictures.",
  "gui.cell_one_line": () => "A cell of this table takes one line with no tabs. Type into each cell in turn.",
  "gui.cell_not_editable": ({ element }: { element: string }) =>
    `Neither a click nor a double click opened an editor in ${element}, so nothing was typed.`,
  "gui.row_moved": () => "The rows moved while the cell was being edited, so the edit was cancelled.",
  "gui.scrolled_too_far": ({ turns }: { turns: number }) =>
    `The wheel was turned ${turns} times, and the list has not ended. Filter it, or use the program's own search.`,
  "gui.table_too_long": ({ rows }: { rows: number }) =>
    `The table has more than ${rows} rows. Filter it, or have the program export it.`,
  "gui.read_table": (data: { rows: number; columns: number; unsureCells: number; isCounted: boolean }) =>
    [
      `read a table of ${plural(data.rows, "row")} and ${plural(data.columns, "column")}`,
      ...(data.unsureCells > 0 ? [`OCR is not sure of ${plural(data.unsureCells, "cell")}`] : []),
      ...(data.isCounted ? [] : ["rows may be missing or doubled where its pages were joined"]),
    ].join("; "),
  "gui.field_holds_other": () => "the field holds something else.",
  "gui.field_holds": ({ element, value }: { element: string; value: string }) =>
    `${element} holds ${JSON.stringify(value)}.`,
  "gui.typing_changed_nothing": () => "nothing changed in the window.",
  "gui.field_reads": ({ value }: { value: string }) => `the field reads ${quote(value)}.`,
  "gui.launched": ({ program, runningCopy }: { program: string; runningCopy?: string }) =>
    `launched ${program}${runningCopy === undefined ? "" : `, which handed over to its running copy, ${quote(runningCopy)}`}`,
  "gui.focused": ({ title }: { title: string }) => `chose the window ${quote(title)}`,
  "gui.no_program": ({ name }: { name: string }) =>
    `There is no program ${quote(name)} on the PATH. Give its full path.`,
  "gui.no_folder": ({ folder }: { folder: string }) => `There is no folder ${folder}.`,
  "gui.handed_over": ({ titles }: { titles: string[] }) =>
    `It handed over to a running copy. Focus one of its windows: ${quoteAll(titles)}.`,
  "gui.ended_without_window": ({ file, exit, missing }: { file: string; exit?: number | string; missing?: string[] }) =>
    joined(
      `${file} ended (${exit}) without showing a window.`,
      missing &&
        (missing.length > 0 ? `Install what it needs: ${missing.join(", ")}.` : "A DLL that it needs is missing."),
    ),
  "gui.no_window_shown": ({ file }: { file: string }) =>
    `${file} was started, but showed no window. List the windows later, and focus it.`,
  "gui.not_started": ({ file, cause }: { file: string; cause: string }) => `${file} did not start: ${cause}`,
  "gui.window_moving": ({ element }: { element: string }) =>
    `The window of ${element} keeps moving, so it was not clicked.`,
  "gui.clicked": ({ element, ...click }: Click & { element: string }) => `${clickVerb(click)}ed ${element}`,
  "gui.pointed": ({
    action,
    element,
    to,
    down,
    right,
  }: {
    action: "hover" | "drag" | "scroll";
    element: string;
    to?: string;
    down: number;
    right: number;
  }) =>
    ({
      hover: `hovered over ${element}`,
      drag: `dragged ${element} to ${to}`,
      scroll: `scrolled ${element} by ${down} down, ${right} right`,
    })[action],
  "gui.set": ({ element, value }: { element: string; value: string | boolean }) =>
    `set ${element} to ${stateName(value)}`,
  "gui.set_already": ({ element, value }: { element: string; value: string | boolean }) =>
    `${element} was ${stateName(value)} already`,
  "gui.state_did_not_follow": ({ element, seen }: { element: string; seen?: string }) =>
    joined(`Clicked ${element}, but its state did not follow.`, seen),
  "gui.list_has": ({ choices }: { choices: string[] }) => `It has: ${quoteAll(choices)}.`,
  "gui.no_choice": ({ value, seen }: { value: string; seen?: string }) =>
    joined(`The list has no choice ${quote(value)}.`, seen),
  "gui.check_unreadable": ({ element }: { element: string }) =>
    `Cannot tell whether ${element} is checked, so it was left alone. Click it instead.`,
  "gui.no_list": ({ element }: { element: string }) => `Clicked ${element}, but no list opened.`,
  "gui.list_closed": () => "The list closed before a choice was made.",
  "gui.ambiguous_choice": ({ count, value }: { count: number; value: string }) =>
    `The list has ${count} choices named ${quote(value)}.`,
  "gui.choices_unreadable": () => "The list's choices cannot be read. Click it, and choose with the arrow keys.",
  "gui.choice_not_shown": ({ value, shown }: { value: string; shown: string }) =>
    `Chose ${quote(value)}, but the list shows ${quote(shown)}.`,
  "gui.secret_unreadable": ({ element }: { element: string }) => `${element} holds a secret, which cannot be read.`,
  "gui.read": ({ value, doubt, element }: { value: string; doubt?: "look_alike" | "empty"; element?: string }) => {
    const doubts = { look_alike: "OCR is not sure of every character", empty: `${element} may not be what was meant` };
    return `read ${quote(value)}${doubt ? `; ${doubts[doubt]}` : ""}`;
  },
};
