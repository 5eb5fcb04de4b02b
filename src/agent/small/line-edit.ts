// A small model thinks of an edit as one line for another, and loses track of the indentation and the line's end.

export interface Replacement {
  old_string: string;
  new_string: string;
}

/** The replacement as it was meant, if its old text is one whole line of `text`. */
export function asLineEdit(text: string, given: Replacement): Replacement {
  const { old_string: from, new_string: to } = given;
  const lines = text.split(/\r?\n/);
  const [line, ...others] = lines.filter((candidate) => candidate.includes(from));
  const changesOnlyIndentation = to.trim() === from.trim();
  if (line?.trim() !== from.trim() || others.length > 0 || changesOnlyIndentation) return given;
  if (!to.trim()) return { old_string: lines.at(-1) === line ? line : `${line}\n`, new_string: "" };
  const indent = line.slice(0, line.length - line.trimStart().length);
  const [first = "", ...rest] = to.replace(/\n+$/, "").split("\n");
  if (/^\s/.test(first)) return { old_string: line, new_string: [first, ...rest].join("\n") };
  const shift = isIndentedFromFirst(first, rest, indent) ? indent : "";
  return { old_string: line, new_string: [indent + first, ...rest.map((later) => later && shift + later)].join("\n") };
}

/** The lines after an unindented first one are indented either from that line, or already as in the file. */
function isIndentedFromFirst(first: string, [second = ""]: string[], indent: string): boolean {
  const depth = second.length - second.trimStart().length;
  if (/[:{]\s*$/.test(first)) return depth <= indent.length;
  const leavesBlock = /^\s*($|[})\]]|(def|class|function|else|elif|except|finally)\b)/.test(second);
  return depth === 0 && !leavesBlock;
}
