// Reads only the plainest command lines. What a shell could take in more than one way is not read at all.
import type { Shell } from "../../platform/shell.ts";

export interface Word {
  /** Without its quotes. */
  value: string;
  /** The shell, or on Windows the program, may put file names in its place. */
  isGlob: boolean;
}

export interface PlainCommand {
  /** As it is written, without its redirects. */
  text: string;
  words: Word[];
  /** What joins it to the command before. */
  after: string;
}

interface Grammar {
  /** One piece of a word. */
  piece: RegExp;
  separator: RegExp;
  /** A redirect that writes no file. */
  redirect: RegExp;
  unquote(piece: string): string;
}

const stripQuotes = (piece: string): string => (/^["']/.test(piece) ? piece.slice(1, -1) : piece);

const GRAMMARS: Record<Shell["dialect"], Grammar> = {
  posix: {
    piece: /'[^']*'|"(?:[^"\\$`]|\\[^\n]|\$(?=["|)]|\\\|))*"|\\[^\n]|[\p{L}\p{N}_@%+=:,./*?^-]|(?<=[\w^])~/uy,
    separator: /&&|\|\||[|;\n]/y,
    redirect: /(2>&1|[12]?> ?\/dev\/null)(?=$|[ \t\n|;]|&&)/y,
    unquote(piece) {
      if (piece.startsWith('"')) return piece.slice(1, -1).replace(/\\([$`"\\])/g, "$1");
      return piece.startsWith("\\") ? piece.slice(1) : stripQuotes(piece);
    },
  },
  // Each piece is a whole word here. Typographic quotes and dashes work as plain ones in PowerShell.
  powershell: {
    piece:
      /('[^'"‘-„\n]*[^'"‘-„\n\\]'|"[^'"‘-„\n$`]*[^'"‘-„\n$`\\]"|[\p{L}\p{N}_+=:./\\*?-][\p{L}\p{N}_%+=:,./\\*?^~-]*)(?=$|[ \t\r\n|;&])/uy,
    separator: /&&|\|\||[|;]|\r?\n/y,
    redirect: /(2>&1|2> ?\$null)(?=$|[ \t\r\n|;]|&&)/y,
    unquote: stripQuotes,
  },
  cmd: {
    piece: /("[^"%!^&|<>\r\n]*[^"%!^&|<>\r\n\\]"|(\/c:"[^"%!^&|<>\r\n\\]+")|[\p{L}\p{N}_+=:./\\*?~-]+)(?=$|[ \t|&])/iuy,
    separator: /&&|\|\||[|&]/y,
    redirect: /(2>&1|2> ?nul)(?=$|[ \t|&])/iy,
    unquote: (piece) => piece.replaceAll('"', ""),
  },
};

/** The commands of a line, or nothing where it holds anything but words, quotes, globs, pipes and chains. */
export function plainCommands(line: string, dialect: Shell["dialect"]): PlainCommand[] | undefined {
  const { piece, separator, redirect, unquote } = GRAMMARS[dialect];
  const commands: PlainCommand[] = [{ text: "", words: [], after: "" }];
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(line)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  while (at < line.length) {
    if (take(/[ \t]+/y) || take(redirect)) continue;
    const after = take(separator);
    if (after) {
      commands.push({ text: "", words: [], after });
      continue;
    }
    const pieces: string[] = [];
    for (let next = take(piece); next; next = take(piece)) pieces.push(next);
    // A redirect that touches a word may take that word as its number.
    if (pieces.length === 0 || line[at] === ">") return undefined;
    const value = pieces.map(unquote).join("");
    const isGlob = dialect === "posix" ? pieces.some((each) => /^[*?]$/.test(each)) : /[*?]/.test(value);
    const command = commands.at(-1) as PlainCommand;
    command.words.push({ value, isGlob });
    command.text = `${command.text} ${pieces.join("")}`.trimStart();
  }
  if (/^[;\r\n]/.test(commands.at(-1)?.after ?? "") && commands.at(-1)?.words.length === 0) commands.pop();
  return commands.every(({ words }) => words.length > 0) ? commands : undefined;
}
