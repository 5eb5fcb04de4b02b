// Asks Windows' UI Automation for elements. One call fetches all children of an element, with their properties.
// Its own timeouts are left as they are, since this process is ended sooner.
import type { Box } from "../../../platform/pixels.ts";
import type { Handle } from "../../../platform/win32/api.ts";
import { GA, GetAncestor, rectOf } from "../handles.ts";
import { wholeValue } from "../msaa/classic.ts";
import {
  COM,
  type ComObject,
  createObject,
  hold,
  method,
  objectFrom,
  type Plain,
  takeVariant,
  VARIANT,
  variantOf,
} from "../trees/com.ts";
import type { UiaElement } from "./element.ts";
import {
  IUIAutomation2Vtbl,
  IUIAutomationCacheRequestVtbl,
  IUIAutomationElementArrayVtbl,
  IUIAutomationElementVtbl,
  UIA_PROPERTIES as PROPERTY,
  UIA_ENUMS,
  UIA_GUIDS,
} from "./ids.ts";

const OUT = "_Out_ void **";
const ElementFromHandle = method(IUIAutomation2Vtbl.ElementFromHandle, "HWND", OUT);
const CreateCacheRequest = method(IUIAutomation2Vtbl.CreateCacheRequest, OUT);
const CreateTrueCondition = method(IUIAutomation2Vtbl.CreateTrueCondition, OUT);
const CreatePropertyCondition = method(IUIAutomation2Vtbl.CreatePropertyCondition, "int", "void *", OUT);
const CreateNotCondition = method(IUIAutomation2Vtbl.CreateNotCondition, "void *", OUT);
const AddProperty = method(IUIAutomationCacheRequestVtbl.AddProperty, "int");
const put_TreeFilter = method(IUIAutomationCacheRequestVtbl.put_TreeFilter, "void *");
const FindAllBuildCache = method(IUIAutomationElementVtbl.FindAllBuildCache, "int", "void *", "void *", OUT);
const BuildUpdatedCache = method(IUIAutomationElementVtbl.BuildUpdatedCache, "void *", OUT);
const GetCachedPropertyValueEx = method(IUIAutomationElementVtbl.GetCachedPropertyValueEx, "int", "BOOL", "void *");
const get_Length = method(IUIAutomationElementArrayVtbl.get_Length, "_Out_ int *");
const GetElement = method(IUIAutomationElementArrayVtbl.GetElement, "int", OUT);

/** What is asked of each element, and of which. */
interface Search {
  window: Handle;
  request: ComObject;
  onScreen: ComObject;
}

/** Gives a function from a window to its element. That finds none on a system without UI Automation. */
export function openAutomation(): (window: Handle) => UiaElement | undefined {
  const automation = createObject(UIA_GUIDS.CLSID_CUIAutomation8, UIA_GUIDS.IID_IUIAutomation2);
  const request = automation && objectFrom((out) => CreateCacheRequest(automation, out));
  const all = automation && objectFrom((out) => CreateTrueCondition(automation, out));
  if (!automation || !request || !all) return () => undefined;
  for (const property of Object.values(PROPERTY)) AddProperty(request, property);
  // The usual filter would leave out text that a list's item draws from a template.
  put_TreeFilter(request, all);
  const onScreen = onScreenCondition(automation) ?? all;
  return (window) => {
    const bare = hold(objectFrom((out) => ElementFromHandle(automation, window, out)));
    const root = bare && hold(objectFrom((out) => BuildUpdatedCache(bare, request, out)));
    return root ? { ...elementOf(root, { window, request, onScreen }), box: rectOf(window) } : undefined;
  };
}

/** With it, the rows of a long list that are out of view are never sent. */
function onScreenCondition(automation: ComObject): ComObject | undefined {
  const offScreen = objectFrom((out) =>
    CreatePropertyCondition(automation, PROPERTY.UIA_IsOffscreenPropertyId, variantOf(true), out),
  );
  return offScreen ? objectFrom((out) => CreateNotCondition(automation, offScreen, out)) : undefined;
}

function elementOf(object: ComObject, search: Search): UiaElement {
  const text = (id: number) => cached(object, id, (value) => typeof value === "string");
  const number = (id: number) => cached(object, id, (value) => typeof value === "number");
  const flag = (id: number) => cached(object, id, (value) => typeof value === "boolean");
  const handle = number(PROPERTY.UIA_NativeWindowHandlePropertyId);
  const id = text(PROPERTY.UIA_AutomationIdPropertyId);
  const value = text(PROPERTY.UIA_ValueValuePropertyId);
  return {
    type: number(PROPERTY.UIA_ControlTypePropertyId),
    name: text(PROPERTY.UIA_NamePropertyId),
    // A control with no id of its own may be given its window's handle, which is another at each start.
    id: id === String(handle) ? undefined : id,
    box: boxFrom(cached(object, PROPERTY.UIA_BoundingRectanglePropertyId, Array.isArray)),
    isElsewhere:
      flag(PROPERTY.UIA_IsOffscreenPropertyId) || (!!handle && GetAncestor(handle, GA.ROOT) !== search.window),
    isEnabled: flag(PROPERTY.UIA_IsEnabledPropertyId),
    hasFocus: flag(PROPERTY.UIA_HasKeyboardFocusPropertyId),
    isPassword: flag(PROPERTY.UIA_IsPasswordPropertyId),
    isReadOnly: flag(PROPERTY.UIA_ValueIsReadOnlyPropertyId),
    isSelected: flag(PROPERTY.UIA_SelectionItemIsSelectedPropertyId),
    value: value && wholeValue(value, handle),
    rangeValue: number(PROPERTY.UIA_RangeValueValuePropertyId),
    toggleState: number(PROPERTY.UIA_ToggleToggleStatePropertyId),
    expandState: number(PROPERTY.UIA_ExpandCollapseExpandCollapseStatePropertyId),
    row: number(PROPERTY.UIA_GridItemRowPropertyId),
    // The call fails if a child goes away meanwhile, so it is tried twice.
    children: () => childrenOf(object, search) ?? childrenOf(object, search),
  };
}

/** Undefined where the element does not have the property. Windows' default, such as "" for a value, is not taken. */
function cached<T extends Plain>(object: ComObject, id: number, is: (value: unknown) => value is T): T | undefined {
  const variant = Buffer.alloc(VARIANT.size);
  const value = GetCachedPropertyValueEx(object, id, 1, variant) === COM.S_OK ? takeVariant(variant) : undefined;
  return is(value) ? value : undefined;
}

function boxFrom(numbers: number[] = []): Box | undefined {
  const [x = 0, y = 0, width = 0, height = 0] = numbers.map(Math.round);
  return width > 0 && height > 0 && numbers.every(Number.isFinite) ? { x, y, width, height } : undefined;
}

function childrenOf(object: ComObject, search: Search): UiaElement[] | undefined {
  const found: [ComObject | null] = [null];
  if (FindAllBuildCache(object, UIA_ENUMS.TreeScope_Children, search.onScreen, search.request, found) < 0) {
    return undefined;
  }
  const array = hold(found[0] ?? undefined);
  if (!array) return [];
  const length: [number] = [0];
  get_Length(array, length);
  return Array.from({ length: length[0] }).flatMap((_, index) => {
    const child = hold(objectFrom((out) => GetElement(array, index, out)));
    return child ? elementOf(child, search) : [];
  });
}
