// What the source says about Windows, found by reading it. Nothing has to be exported or registered to be found.
import { globSync, readFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import koffi, { type TypeObject } from "koffi";
import { parseAst } from "vitest/node";
import { ROOT } from "../../../build/project.ts";
// It gives koffi the names of Windows' types.
import "../../../src/platform/win32/api.ts";

export interface Declared {
  /** `path` is a constant's name and the keys inside it, such as WS.CAPTION. The value is a number or a GUID. */
  constants: { file: string; path: string; value: number | string }[];
  structs: { file: string; name: string; type: TypeObject }[];
  /** Functions, callbacks and, named as IFooVtbl.Method, COM methods. The first type is the result's. */
  functions: { file: string; name: string; types: string[] }[];
  /** Numbers that go to Windows without a name, so that nothing says what they should be. */
  bare: { file: string; text: string }[];
}

const PROTOTYPE = /^([\w ]+?[ *]+)(\w+)\((.*)\)$/;
const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const BUFFER_ACCESS = /^(read|write)(Big)?U?(Int|Double|Float)/;
const MASK = /^0xf+0*$|^0xff00$/i;

/** Each file that calls Windows or lies beside one that does, by its path. */
export function bindingSources(): Record<string, string> {
  const all = globSync("{src,mcp-servers,build/runtime}/**/*.ts", { cwd: ROOT }).sort();
  const texts = all.map((file) => [file, readFileSync(join(ROOT, file), "utf8")]);
  return Object.fromEntries(texts.filter(([file, text]) => /win32/.test(file) || /win32\/api\.ts|\.dll"/.test(text)));
}

export function declaredIn(sources: Record<string, string>): Declared {
  const found: Declared = { constants: [], structs: [], functions: [], bare: [] };
  for (const [file, text] of Object.entries(sources)) readFile(file, stripTypeScriptTypes(text), found);
  return found;
}

function readFile(file: string, code: string, found: Declared): void {
  const program = parseAst(code);
  const textOf = (node): string => code.slice(node.start, node.end);
  const scope = createContext({ koffi });
  const evaluate = (node) => runInContext(`(${textOf(node)})`, scope);
  const natives = new Set<string>();
  const named = new Set();

  for (const { id, init } of program.body.flatMap((node) => (node.declaration ?? node).declarations ?? [])) {
    if (!init || !/^[A-Z]/.test(id.name ?? "")) continue;
    const isData = nodesIn(init).every(({ type, callee }) => type !== "CallExpression" || callee.type !== "Identifier");
    const hasLiteral = nodesIn(init).some(({ value }) => ["number", "string"].includes(typeof value));
    if (!isData || !hasLiteral || /\bkoffi\b/.test(textOf(init))) continue;
    try {
      scope[id.name] = evaluate(init);
    } catch {
      // It is built from another file's constants, which are checked there. Numbers of its own count as bare.
      for (const node of nodesIn(init)) if (isNumber(node) && node.value > 1) found.bare.push({ file, text: id.name });
      continue;
    }
    for (const node of nodesIn(init)) named.add(node);
    for (const [path, value] of leavesOf(scope[id.name], id.name)) found.constants.push({ file, path, value });
  }

  const prototypeIn = (call) => {
    const [first] = call?.arguments ?? [];
    const isText = first?.type === "TemplateLiteral" || typeof first?.value === "string";
    const start = isText ? textOf(first).slice(1) : "";
    return /^[\w ]+[ *]\w+(\(|\$\{[A-Z])/.test(start) ? PROTOTYPE.exec(evaluate(first)) : null;
  };
  const nodes = nodesIn(program);
  for (const { type, id, init } of nodes) if (type === "VariableDeclarator" && prototypeIn(init)) natives.add(id.name);

  for (const node of nodes) {
    if (isNumber(node) && /^0x/.test(node.raw) && !MASK.test(node.raw) && !named.has(node)) {
      found.bare.push({ file, text: node.raw });
    }
    if (node.type === "Property" && isNumber(node.key)) found.bare.push({ file, text: textOf(node) });
    if (node.type !== "CallExpression") continue;
    const callee = textOf(node.callee);
    const [first, ...rest] = node.arguments;
    const prototype = prototypeIn(node);
    if (prototype) {
      const [, result, name, parameters] = prototype;
      found.functions.push({ file, name, types: [result, ...parameters.split(",").filter(Boolean)].map(typeIn) });
    } else if (callee === "method") {
      const parameters = runInContext(`[${rest.map(textOf)}]`, scope);
      found.functions.push({ file, name: textOf(first), types: ["HRESULT", "void *", ...parameters].map(typeIn) });
    } else if (/^(koffi\.)?struct$/.test(callee) && typeof first.value === "string") {
      found.structs.push({ file, name: first.value, type: koffi.struct(evaluate(rest[0])) });
    }
    // In a call of `writeUInt32LE` and its like, the value comes before the offset.
    const isAccess = BUFFER_ACCESS.test(node.callee.property?.name ?? "");
    const given = isAccess && /\.write/.test(callee) ? rest : node.arguments;
    const isToWindows = isAccess || natives.has(callee) || (/^[A-Z]\w+$/.test(callee) && !(callee in globalThis));
    if (isToWindows && given.some((one) => isNumber(one) && one.value > 1))
      found.bare.push({ file, text: textOf(node) });
  }
}

const isNumber = (node): boolean => node?.type === "Literal" && typeof node.value === "number";

function nodesIn(node) {
  if (typeof node !== "object" || node === null) return [];
  const below = Object.values(node).flatMap(nodesIn);
  return typeof node.type === "string" ? [node, ...below] : below;
}

function leavesOf(value, path: string): [string, number | string][] {
  if (typeof value === "number" || (typeof value === "string" && GUID.test(value))) return [[path, value]];
  if (typeof value !== "object" || value === null) return [];
  const entries = Object.entries(Symbol.iterator in value ? [...value] : value);
  return entries.flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`));
}

/** A parameter's type, without its direction and its name. */
function typeIn(parameter: string): string {
  const [, base, stars] = /^\s*(?:_\w+_ )?(?:const )?(\w+)\s*(\**)/.exec(parameter);
  return base + stars;
}
