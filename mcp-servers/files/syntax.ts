// Tells the model that its change broke a file's syntax, for the languages where that is cheap to know. Nothing is run.
import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { extname } from "node:path";
import { Failure, messageOf } from "../../src/platform/errors.ts";
import { isInside } from "../../src/platform/paths.ts";
import { oneLine } from "../../src/platform/text.ts";
import type { CallContext } from "../kit/tool.ts";

const MAX_CHARACTERS = 500_000;
const PYTHON_MS = 3000;
const PARSE_PYTHON = `import ast, sys
try: ast.parse(sys.stdin.buffer.read().decode())
except SyntaxError as error: print(ascii("line %s: %s" % (error.lineno, error.msg))[1:-1])`;

/** Gives the first fault. It gives nothing, or throws, where it finds none or cannot tell. */
type Checker = (text: string, context: CallContext) => Promise<string | undefined>;

async function json(text: string): Promise<string | undefined> {
  // Many tools' settings have comments and trailing commas.
  const plain = (await import("strip-json-comments")).default(text, { trailingCommas: true });
  try {
    JSON.parse(plain);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function yaml(text: string): Promise<string | undefined> {
  if (/\{[{%]/.test(text.replaceAll("${{", ""))) return undefined; // It is a template.
  const documents = (await import("yaml")).parseAllDocuments(text, { logLevel: "silent" });
  return documents.flatMap(({ errors }) => errors)[0]?.message.split("\n", 1)[0];
}

async function script(text: string): Promise<string | undefined> {
  if (/<\/[\w.]*>|\/>/.test(text)) return undefined; // It may be JSX, which this parser does not read.
  // Node warns that the parser is experimental, which another host would show as the server's complaint.
  process.removeAllListeners("warning");
  try {
    process.getBuiltinModule("node:module").stripTypeScriptTypes(text, { mode: "transform" });
    return undefined;
  } catch (error) {
    const { code, message, stack = "" } = error as Error & { code?: string };
    const line = /^.*:(\d+)\n/.exec(stack)?.[1];
    // CommonJS allows what a module does not.
    if (/^Return statement|strict mode|reserved word|Legacy octal/.test(message)) return undefined;
    return code === "ERR_INVALID_TYPESCRIPT_SYNTAX" ? `${line ? `line ${line}: ` : ""}${message}` : undefined;
  }
}

async function shell(text: string): Promise<string | undefined> {
  const [fault] = (await import("unbash")).parse(text).errors ?? [];
  return fault && `line ${text.slice(0, fault.pos).split("\n").length}: ${fault.message}`;
}

async function python(text: string, { project }: CallContext): Promise<string | undefined> {
  const { whereIs } = await import("../../src/platform/programs.ts");
  // The project's own program would run without leave, and Windows' stand-in opens its Store.
  const program = ["python3", "python", "py"]
    .map((name) => whereIs(name))
    .find((path) => path && !isInside(project, path) && !/WindowsApps|\.(bat|cmd)$/i.test(path));
  if (!program) return undefined;
  return new Promise((resolve) => {
    const options = { cwd: tmpdir(), timeout: PYTHON_MS, windowsHide: true };
    const child = execFile(program, ["-I", "-S", "-c", PARSE_PYTHON], options, (error, stdout) =>
      resolve((!error && stdout.trim()) || undefined),
    );
    child.stdin?.on("error", () => {}).end(text);
  });
}

const CHECKERS: [endings: RegExp, check: Checker][] = [
  [/^\.jsonc?$/, json],
  [/^\.ya?ml$/, yaml],
  [/^\.[cm]?[jt]s$/, script],
  [/^\.(ba)?sh$/, shell],
  [/^\.py[iw]?$/, python],
];

/**
 * A line for the tool's result, or nothing. It throws for a small model, which would not mend what it broke.
 * A file that did not parse before may be in a dialect that is not known.
 */
export async function syntaxNote(
  name: string,
  { before, after }: { before: string; after: string },
  context: CallContext,
): Promise<string> {
  const check = CHECKERS.find(([endings]) => endings.test(extname(name).toLowerCase()))?.[1];
  if (!check || /\.d\.[cm]?ts$/i.test(name) || after.length > MAX_CHARACTERS) return "";
  const faultIn = async (text: string): Promise<string | undefined> =>
    text.trim() ? check(text.replaceAll("\r\n", "\n"), context).catch(() => undefined) : undefined;
  const fault = await faultIn(after);
  if (!fault || (await faultIn(before))) return "";
  if (context.small) throw new Failure("files.would_break_syntax", { name, fault: oneLine(fault, 300) });
  return `\n[${name} now has a syntax error: ${oneLine(fault, 300)}]`;
}
