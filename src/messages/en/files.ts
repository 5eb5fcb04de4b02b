import { plural } from "../words.ts";

type Named = { name: string };

const paths = {
  "files.nul_in_path": () => "A path cannot hold a NUL character.",
  "files.network_path": ({ path }: { path: string }) =>
    `${path} is a network or device path. Use a drive letter: the user can map a share to one.`,
  "files.reserved_name": ({ name }: Named) => `Windows does not allow the name ${name}. Choose another.`,
  "files.missing": ({ name, near }: Named & { near?: string }) =>
    `${name} does not exist.${near ? ` Did you mean ${near}?` : ""}`,
  "files.is_a_folder": ({ name }: Named) => `${name} is a folder. Use list to see what it holds.`,
  "files.not_a_file": ({ name }: Named) => `${name} is a device or a pipe, not a file.`,
};

const reading = {
  "files.not_text": ({ name }: Named) =>
    `${name} is not text: it holds NUL bytes. It is binary, or UTF-16 saved without a BOM.`,
  "files.image_too_large": ({ name, size, limit }: Named & { size: string; limit: string }) =>
    `${name} is ${size}, over the limit of ${limit} for an image. Shrink a copy.`,
  "files.not_an_image": ({ name, type }: Named & { type: string }) => `${name} is not really a ${type} image.`,
  "files.bad_pattern": ({ complaint }: { complaint: string }) =>
    `${complaint}\nThe pattern is a regular expression: put \\ before ( [ { . * + ?`,
  "files.search_failed": ({ cause }: { cause: string }) => `The search did not finish: ${cause}`,
  "files.past_the_end": ({ lines }: { lines: number }) => `The output has only ${plural(lines, "line")}.`,
};

const editing = {
  "files.would_break_syntax": ({ name, fault }: { name: string; fault: string }) =>
    `Nothing was changed, because ${name} would have a syntax error: ${fault}. Try another change.`,
  "files.no_edit": () => "Give old_string and new_string, or a list of such pairs as edits.",
  "files.one_edit_failed": ({ number, cause }: { number: number; cause: string }) =>
    `Nothing was changed, because edit ${number} failed: ${cause}`,
  "files.empty_old_string": () => "old_string is empty. To create or replace a whole file, use write.",
  "files.same_strings": () => "old_string and new_string are the same, so nothing would change.",
  "files.already_so": () => "The file already has new_string there, so nothing would change.",
  "files.ambiguous": ({ count, lines }: { count: number; lines: number[] }) =>
    `old_string occurs ${count} times, at lines ${lines.join(", ")}. Add lines around it to make it unique, or set replace_all.`,
  "files.ambiguous_loosely": ({ lines }: { lines: number[] }) =>
    `old_string was not found as it is, and nearly matches at lines ${lines.join(", ")}. Copy the text exactly, with lines around it to make it unique.`,
  "files.not_found_in_file": () => "old_string was not found. Read the file again, and copy the text exactly.",
  "files.edit_of_empty_file": () => "The file is empty, so old_string is not in it. Use write to fill it.",
  "files.cr_line_ends": () =>
    "old_string was not found: the file's lines end in CR alone, as on an old Mac. Edit one line at a time.",
  "files.near_miss": ({ lines, onlyBlanks, unusual }: { lines: string; onlyBlanks: boolean; unusual: string[] }) => {
    const lead = onlyBlanks ? "These lines differ from it only in white space" : "The closest lines are";
    const note = unusual.length > 0 ? `\nThey hold ${unusual.join(", ")}, which old_string lacks.` : "";
    return `old_string was not found. ${lead}:\n${lines}${note}`;
  },
  "files.unknown_encoding": ({ encoding }: { encoding: string }) =>
    `The file is not valid UTF-8, UTF-16 or ${encoding}, so only ASCII text in it can be edited without damage. The user can name its encoding in the setting files.encoding.`,
  "files.character_not_in_encoding": ({ character, encoding }: { character: string; encoding: string }) =>
    `Nothing was written: the file is in ${encoding} (the setting files.encoding), which has no "${character}". Use another character or an escape.`,
};

type Unread = Named & { text: string; first: number; changed: boolean; rest: "none" | "unread" | "unreadable" };

const NEXT_STEP = {
  none: "Use edit to change part of it, or write again to replace all of it.",
  unread: "Use edit to change part of it, or read the rest before you replace it.",
  unreadable: "Its lines are too long to show. Use edit to change part of it, or delete it before you write it anew.",
};

const saving = {
  "files.unread": ({ name, text, first, changed, rest }: Unread) => {
    const unread = `exists, and you have not read ${first > 1 ? "all of it" : "it"}`;
    const why = changed ? "has changed since you read it" : unread;
    return `Nothing was written: ${name} ${why}. ${NEXT_STEP[rest]} It holds${first > 1 ? `, from line ${first}` : ""}:\n${text}`;
  },
  "files.unread_binary": ({ name }: Named) =>
    `Nothing was written: ${name} exists, and you have not read it, since it is not text. To replace it, delete it first.`,
  "files.changed_since_read": ({ name }: Named) =>
    `${name} has changed since you read it. Read it again, then redo your change.`,
  "files.changed_meanwhile": ({ name }: Named) =>
    `${name} changed while the user was asked or the change was prepared. Look at it again.`,
  "files.too_large_to_change": ({ name, limit }: Named & { limit: string }) =>
    `${name} is over the limit of ${limit} for a change. Use a script.`,
  "files.content_too_large": ({ limit }: { limit: string }) => `The new content is over the limit of ${limit}.`,
  "files.read_only": ({ name }: Named) => `${name} is read-only.`,
};

const rearranging = {
  "files.holds_project": ({ name }: Named) => `${name} holds the project itself.`,
  "files.too_many_entries": ({ name, limit }: Named & { limit: number }) =>
    `${name} holds more than the limit of ${limit} entries. Use the shell.`,
  "files.move_would_overwrite": ({ name, inside }: Named & { inside?: string }) =>
    `${name} already exists, and a move never overwrites.${inside ? ` To move into it, give the whole new path: ${inside}.` : ""}`,
  "files.move_into_itself": () => "A folder cannot be moved into itself.",
  "files.other_drive": ({ name }: Named) => `${name} is on another drive. Copy it with the shell, then delete it.`,
};

/** What the user is asked to allow. */
const asking = {
  "files.ask_read": ({ name }: Named) => `Read ${name}`,
  "files.ask_read_to_change": ({ name }: Named) => `Read ${name}, in order to change it`,
  "files.ask_edit": ({ name }: Named) => `Edit ${name}`,
  "files.ask_create": ({ name }: Named) => `Create ${name}`,
  "files.ask_move": ({ name }: Named) => `Move ${name}`,
  "files.ask_delete": ({ name }: Named) => `Delete ${name}`,
  "files.ask_delete_for_good": ({ name }: Named) => `Delete ${name} for good: it is too large to keep a copy of`,
  "files.what_is_deleted": ({ name, count, size }: Named & { count: number; size: string }) =>
    `${name} (${plural(count, "item")}, ${size})`,
};

export const files = { ...asking, ...paths, ...reading, ...editing, ...saving, ...rearranging };
