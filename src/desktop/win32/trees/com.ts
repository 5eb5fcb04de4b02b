// COM objects, called through their tables of methods. Every call on one may wait for the other program for ever.
import koffi, { type TypeObject } from "koffi";
import { dll } from "../../../platform/win32/api.ts";

/** The address of an interface. */
export type ComObject = bigint;

const ole32 = dll("ole32");
const oleaut32 = dll("oleaut32");
const CoInitializeEx = ole32("HRESULT CoInitializeEx(void *, DWORD model)");
const CoCreateInstance = ole32("HRESULT CoCreateInstance(void *, void *outer, DWORD context, void *, _Out_ void **)");
const CLSIDFromString = ole32("HRESULT CLSIDFromString(LPCWSTR, void *)");
const SysFreeString = oleaut32("void SysFreeString(void *)");
const VariantClear = oleaut32("HRESULT VariantClear(void *)");
const SafeArrayGetElement = oleaut32("HRESULT SafeArrayGetElement(void *, LONG *index, void *)");

export const COM = { S_OK: 0, COINIT_MULTITHREADED: 0, CLSCTX_INPROC_SERVER: 1 };
export const VT = { VT_I4: 3, VT_R8: 5, VT_BSTR: 8, VT_DISPATCH: 9, VT_BOOL: 11, VT_ARRAY: 0x2000 };
/** Its size, and the offsets of its type and its value. */
export const VARIANT = { size: 24, vt: 0, lVal: 8 };
/** Each method's place in the table. */
export const IUnknownVtbl = { QueryInterface: 0, Release: 2 };

const POINTER_BYTES = 8;
const GUID_BYTES = 16;
const FEWEST_ARGUMENTS = 6;

/**
 * Declares a method by its place in the table and its parameters. On 64-bit Windows a VARIANT is passed by its address.
 * It gets spare arguments for the reason given at `padded` in src/platform/win32/api.ts.
 */
export function method(place: number, ...parameters: string[]): (object: ComObject, ...args: unknown[]) => number {
  const zeros = Array<number>(Math.max(0, FEWEST_ARGUMENTS - 1 - parameters.length)).fill(0);
  const prototype: TypeObject = koffi.proto("HRESULT", ["void *", ...parameters, ...zeros.map(() => "intptr_t")]);
  return (object, ...args) => {
    const address = koffi.decode(koffi.decode(object, "void *"), POINTER_BYTES * place, "void *");
    return koffi.call(address, prototype, object, ...args, ...zeros);
  };
}

export const QueryInterface = method(IUnknownVtbl.QueryInterface, "void *", "_Out_ void **");
const Release = method(IUnknownVtbl.Release);

export function guid(text: string): Buffer {
  const bytes = Buffer.alloc(GUID_BYTES);
  CLSIDFromString(`{${text}}`, bytes);
  return bytes;
}

export function startCom(): void {
  CoInitializeEx(null, COM.COINIT_MULTITHREADED);
}

/** The object that a call puts into its last argument, if it succeeds. It is never released. */
export function objectFrom(call: (out: [ComObject | null]) => number): ComObject | undefined {
  const out: [ComObject | null] = [null];
  return call(out) === COM.S_OK && out[0] ? out[0] : undefined;
}

export function createObject(classId: string, interfaceId: string): ComObject | undefined {
  return objectFrom((out) => CoCreateInstance(guid(classId), null, COM.CLSCTX_INPROC_SERVER, guid(interfaceId), out));
}

const held: ComObject[] = [];

/** Keeps an object until the next `releaseHeld`. */
export function hold(object: ComObject | undefined): ComObject | undefined {
  if (object) held.push(object);
  return object;
}

export function releaseHeld(): void {
  for (const object of held.splice(0).reverse()) Release(object);
}

/** The text of a BSTR, which is then freed. */
export function takeString(address: bigint | null): string {
  if (!address) return "";
  const text = koffi.decode.string16(address);
  SysFreeString(address);
  return text;
}

export function variantOf(value: number | boolean): Buffer {
  const variant = Buffer.alloc(VARIANT.size);
  variant.writeUInt16LE(typeof value === "boolean" ? VT.VT_BOOL : VT.VT_I4, VARIANT.vt);
  // A VARIANT's true has all its bits set.
  variant.writeInt32LE(typeof value === "boolean" ? -Number(value) : value, VARIANT.lVal);
  return variant;
}

export type Plain = string | number | boolean | number[];

/** What a VARIANT holds, which is then freed. Undefined for an object, which is how "not supported" is said. */
export function takeVariant(variant: Buffer): Plain | undefined {
  const value = plainIn(variant);
  VariantClear(variant);
  return value;
}

function plainIn(variant: Buffer): Plain | undefined {
  const address = variant.readBigUInt64LE(VARIANT.lVal);
  switch (variant.readUInt16LE(VARIANT.vt)) {
    case VT.VT_I4:
      return variant.readInt32LE(VARIANT.lVal);
    case VT.VT_R8:
      return variant.readDoubleLE(VARIANT.lVal);
    case VT.VT_BOOL:
      return variant.readInt16LE(VARIANT.lVal) !== 0;
    case VT.VT_BSTR:
      return address ? koffi.decode.string16(address) : "";
    case VT.VT_ARRAY | VT.VT_R8:
      return address ? doublesIn(address) : [];
    default:
      return undefined;
  }
}

function doublesIn(array: bigint): number[] {
  const values: number[] = [];
  const one = Buffer.alloc(Float64Array.BYTES_PER_ELEMENT);
  while (SafeArrayGetElement(array, [values.length], one) === COM.S_OK) values.push(one.readDoubleLE());
  return values;
}
