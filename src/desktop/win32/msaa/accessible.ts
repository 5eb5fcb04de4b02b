// IAccessible. Every call here may wait for the other program for ever.
import type { Box, Point } from "../../../platform/pixels.ts";
import { dll, type Handle } from "../../../platform/win32/api.ts";
import {
  COM,
  type ComObject,
  guid,
  hold,
  method,
  objectFrom,
  QueryInterface,
  takeString,
  takeVariant,
  VARIANT,
  VT,
  variantOf,
} from "../trees/com.ts";
import { IAccessibleVtbl, MSAA_GUIDS } from "./ids.ts";

/** An object, or with a `child` other than 0 one of its parts that has no object of its own. */
export interface Accessible {
  object: ComObject;
  child: number;
}

const oleacc = dll("oleacc");
const AccessibleObjectFromWindow = oleacc(
  "HRESULT AccessibleObjectFromWindow(HWND, LONG id, void *interfaceId, _Out_ void **object)",
);
const AccessibleChildren = oleacc("HRESULT AccessibleChildren(void *, LONG from, LONG count, void *, _Out_ LONG *got)");
const WindowFromAccessibleObject = oleacc("HRESULT WindowFromAccessibleObject(void *, _Out_ HWND *)");

const get_accChildCount = method(IAccessibleVtbl.get_accChildCount, "_Out_ LONG *");
const accLocation = method(IAccessibleVtbl.accLocation, ...Array(4).fill("_Out_ LONG *"), "void *");
const accHitTest = method(IAccessibleVtbl.accHitTest, "LONG", "LONG", "void *");
const TEXTS = {
  name: method(IAccessibleVtbl.get_accName, "void *", "_Out_ void **"),
  value: method(IAccessibleVtbl.get_accValue, "void *", "_Out_ void **"),
};
const NUMBERS = {
  role: method(IAccessibleVtbl.get_accRole, "void *", "void *"),
  state: method(IAccessibleVtbl.get_accState, "void *", "void *"),
};

function accessibleFrom(call: (interfaceId: Buffer, out: [ComObject | null]) => number): Accessible | undefined {
  const object = hold(objectFrom((out) => call(guid(MSAA_GUIDS.IID_IAccessible), out)));
  return object ? { object, child: 0 } : undefined;
}

export function accessibleOf(window: Handle, part: number): Accessible | undefined {
  return accessibleFrom((interfaceId, out) => AccessibleObjectFromWindow(window, part, interfaceId, out));
}

export function windowOf({ object }: Accessible): Handle {
  const window: [Handle] = [0];
  WindowFromAccessibleObject(object, window);
  return window[0];
}

export function childCountOf({ object, child }: Accessible): number {
  const count: [number] = [0];
  return child === 0 && get_accChildCount(object, count) === COM.S_OK ? Math.max(0, count[0]) : 0;
}

/** The children from the index `from`, which counts from 0, to before `to`. */
export function childrenOf({ object }: Accessible, from: number, to: number): Accessible[] {
  const variants = Buffer.alloc((to - from) * VARIANT.size);
  const got: [number] = [0];
  if (AccessibleChildren(object, from, to - from, variants, got) < 0) return [];
  return Array.from({ length: got[0] }).flatMap((_, at) => childIn(object, variants.subarray(at * VARIANT.size)) ?? []);
}

/** The child at a point, if there is one. */
export function childAt({ object }: Accessible, { x, y }: Point): Accessible | undefined {
  const variant = Buffer.alloc(VARIANT.size);
  const found = accHitTest(object, x, y, variant) === COM.S_OK ? childIn(object, variant) : undefined;
  return found?.object === object && found.child === 0 ? undefined : found;
}

/** A child is given by its id or as an object. */
function childIn(object: ComObject, variant: Buffer): Accessible | undefined {
  const type = variant.readUInt16LE(VARIANT.vt);
  if (type === VT.VT_I4) return { object, child: variant.readInt32LE(VARIANT.lVal) };
  const dispatch = type === VT.VT_DISPATCH && hold(variant.readBigUInt64LE(VARIANT.lVal));
  return dispatch ? accessibleFrom((interfaceId, out) => QueryInterface(dispatch, interfaceId, out)) : undefined;
}

/** Undefined where it has none. */
export function textOf({ object, child }: Accessible, which: keyof typeof TEXTS): string | undefined {
  const text: [bigint | null] = [null];
  return TEXTS[which](object, variantOf(child), text) === COM.S_OK ? takeString(text[0]) : undefined;
}

/** 0 where there is none, or where a browser gives a tag's name for a role. */
export function numberOf({ object, child }: Accessible, which: keyof typeof NUMBERS): number {
  const result = Buffer.alloc(VARIANT.size);
  const value = NUMBERS[which](object, variantOf(child), result) === COM.S_OK && takeVariant(result);
  return typeof value === "number" ? value : 0;
}

export function locationOf({ object, child }: Accessible): Box | undefined {
  const [x, y, width, height]: [[number], [number], [number], [number]] = [[0], [0], [0], [0]];
  if (accLocation(object, x, y, width, height, variantOf(child)) !== COM.S_OK) return undefined;
  return { x: x[0], y: y[0], width: width[0], height: height[0] };
}
