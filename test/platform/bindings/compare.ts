// Puts each declaration beside what the headers say of it.
import koffi, { type TypeObject } from "koffi";
import type { Declared } from "./declared.ts";
import type { Headers } from "./headers.ts";
import { MEANINGS, OWN, PREFIXES, STRUCTS, UNSTATED } from "./meanings.ts";

/** `ask` is a statement for `Headers.ask`. It is missing where the headers have no such name. */
interface Claim {
  what: string;
  ours: string;
  ask: string | undefined;
  agrees?(theirs: string): boolean;
}

/** How many claims were compared, and a line for each that is wrong or cannot be checked. */
export function compare(
  { constants, structs, functions, bare }: Declared,
  headers: Headers,
): { compared: number; faults: string[] } {
  const { names } = headers;
  const claims = [
    ...constants.filter(({ path }) => !OWN.test(path) && !UNSTATED[path]).map((one) => ofConstant(one, names)),
    ...structs.flatMap((one) => ofStruct(one, names)),
    ...functions.filter(({ name }) => !UNSTATED[name]).map((one) => ofFunction(one, structs, names)),
  ];
  const asked = claims.filter(({ ask }) => ask);
  const answers = headers.ask(asked.map(({ ask }) => ask));
  const wrong = asked.flatMap(({ what, ours, agrees = (theirs) => theirs === ours }, at) =>
    agrees(answers[at]) ? [] : `${what} is ${ours}, and ${answers[at]} in the headers`,
  );
  const unknown = claims.filter(({ ask }) => !ask).map(({ what }) => `${what} is not in the headers or in meanings.ts`);
  const unnamed = bare.map(({ file, text }) => `${file}: ${text} has a number with no name`);
  return { compared: asked.length, faults: [...wrong, ...unknown, ...unnamed] };
}

function ofConstant({ file, path, value }: Declared["constants"][number], names: Set<string>): Claim {
  const [group, key] = path.split(".");
  const candidates = key ? [`${PREFIXES[group] ?? group}_${key}`, key.includes("_") && key] : [group];
  const slot = group.endsWith("Vtbl") && names.has(group) && `offsetof(${group}, ${key}) / sizeof(void *)`;
  const meaning = MEANINGS[path] ?? (slot || candidates.find((name) => names.has(name)));
  const ours = String(value).toLowerCase();
  // A DWORD with its high bit set may be written with either sign.
  const agrees = (theirs: string) => theirs.split(" or ").includes(ours);
  return { what: `${file}: ${path}`, ours, ask: meaning && `show(${meaning})`, agrees };
}

function ofStruct({ file, name: ourName, type }: Declared["structs"][number], names: Set<string>): Claim[] {
  const { name = ourName, isStart, fields = {} } = STRUCTS[ourName] ?? {};
  const size = { what: `${file}: the size of ${ourName}`, ours: `${type.size}`, ask: `show(sizeof(${name}))` };
  if (!names.has(name)) return [{ ...size, ask: undefined }];
  const members = membersOf(type).filter(({ path }) => fields[path] !== null);
  const places = members.map(({ path, offset, size }) => ({
    what: `${file}: the offset and size of ${ourName}.${path}`,
    ours: `${offset}+${size}`,
    // In the headers, a union has no name.
    ask: `FIELD(${name}, ${fields[path] ?? path.replace(/^u\./, "")})`,
  }));
  return isStart ? places : [size, ...places];
}

function membersOf(type: TypeObject, prefix = "", start = 0): { path: string; offset: number; size: number }[] {
  return Object.values(type.members).flatMap(({ name, offset, type: inner }) =>
    inner.members
      ? membersOf(inner, `${prefix}${name}.`, start + offset)
      : { path: prefix + name, offset: start + offset, size: inner.size },
  );
}

function ofFunction(
  { file, name, types }: Declared["functions"][number],
  structs: Declared["structs"],
  names: Set<string>,
): Claim {
  const sizeOf = (type: string): number => {
    if (type.endsWith("*")) return 8;
    // With no colour table to follow it, this header is a whole BITMAPINFO.
    if (type === "void" || type === "BITMAPINFOHEADER" || type.endsWith("PROC")) return 0;
    return structs.find((one) => one.name === type)?.type.size ?? koffi.sizeof(type);
  };
  const shapeOf = (type: string): string =>
    `${/^(float|double)$/.test(type) ? "f" : ""}${sizeOf(type)}:${type.endsWith("*") ? sizeOf(type.slice(0, -1)) : 0}`;
  const ours = types.map(shapeOf);
  const agrees = (answer: string): boolean => {
    const theirs = answer.split(" ");
    return theirs.length === ours.length && ours.every((shape, at) => fits(shape, theirs[at], at === 0));
  };
  const pointer = name.endsWith("PROC")
    ? name
    : `decltype(${name.includes(".") ? name.replace(".", "::") : `&${name}`})`;
  const ask = names.has(name.split(".")[0]) ? `signature((${pointer})0)` : undefined;
  return { what: `${file}: ${name}`, ours: ours.join(" "), ask, agrees };
}

/** Shapes are SIZE:POINTEE. A pointee of 0 is not known, and fits any. A result may be ignored. */
function fits(ours: string, theirs: string, isResult: boolean): boolean {
  const [[size, pointee], [theirSize, theirPointee]] = [ours.split(":"), theirs.split(":")];
  if (isResult && size === "0") return true;
  return size === theirSize && (pointee === theirPointee || pointee === "0" || theirPointee === "0");
}
