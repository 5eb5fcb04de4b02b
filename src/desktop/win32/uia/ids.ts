// The numbers of UI Automation, under the names that uiautomationclient.h gives them.

export const UIA_GUIDS = {
  CLSID_CUIAutomation8: "e22ad333-b25f-460c-83d0-0581107395c9",
  IID_IUIAutomation2: "34723aff-0c9d-49d0-9896-7ab52df8cd8a",
};

// Each method's place in its interface's table.
export const IUIAutomation2Vtbl = {
  ElementFromHandle: 6,
  CreateCacheRequest: 20,
  CreateTrueCondition: 21,
  CreatePropertyCondition: 23,
  CreateNotCondition: 31,
};
export const IUIAutomationCacheRequestVtbl = { AddProperty: 3, put_TreeFilter: 9 };
export const IUIAutomationElementVtbl = { FindAllBuildCache: 8, BuildUpdatedCache: 9, GetCachedPropertyValueEx: 13 };
export const IUIAutomationElementArrayVtbl = { get_Length: 3, GetElement: 4 };

export const UIA_ENUMS = {
  TreeScope_Children: 2,
  ToggleState_On: 1,
  ToggleState_Indeterminate: 2,
  ExpandCollapseState_Collapsed: 0,
  ExpandCollapseState_LeafNode: 3,
};

/** All of these are fetched with each element. */
export const UIA_PROPERTIES = {
  UIA_BoundingRectanglePropertyId: 30001,
  UIA_ControlTypePropertyId: 30003,
  UIA_NamePropertyId: 30005,
  UIA_HasKeyboardFocusPropertyId: 30008,
  UIA_IsEnabledPropertyId: 30010,
  UIA_AutomationIdPropertyId: 30011,
  UIA_IsPasswordPropertyId: 30019,
  UIA_NativeWindowHandlePropertyId: 30020,
  UIA_IsOffscreenPropertyId: 30022,
  UIA_ValueValuePropertyId: 30045,
  UIA_ValueIsReadOnlyPropertyId: 30046,
  UIA_RangeValueValuePropertyId: 30047,
  UIA_GridItemRowPropertyId: 30064,
  UIA_ExpandCollapseExpandCollapseStatePropertyId: 30070,
  UIA_SelectionItemIsSelectedPropertyId: 30079,
  UIA_ToggleToggleStatePropertyId: 30086,
};

export const UIA_CONTROL_TYPES = {
  UIA_ButtonControlTypeId: 50000,
  UIA_CheckBoxControlTypeId: 50002,
  UIA_ComboBoxControlTypeId: 50003,
  UIA_EditControlTypeId: 50004,
  UIA_HyperlinkControlTypeId: 50005,
  UIA_ImageControlTypeId: 50006,
  UIA_ListItemControlTypeId: 50007,
  UIA_ListControlTypeId: 50008,
  UIA_MenuItemControlTypeId: 50011,
  UIA_ProgressBarControlTypeId: 50012,
  UIA_RadioButtonControlTypeId: 50013,
  UIA_ScrollBarControlTypeId: 50014,
  UIA_SliderControlTypeId: 50015,
  UIA_SpinnerControlTypeId: 50016,
  UIA_TabItemControlTypeId: 50019,
  UIA_TextControlTypeId: 50020,
  UIA_ToolTipControlTypeId: 50022,
  UIA_TreeControlTypeId: 50023,
  UIA_TreeItemControlTypeId: 50024,
  UIA_GroupControlTypeId: 50026,
  UIA_ThumbControlTypeId: 50027,
  UIA_DataGridControlTypeId: 50028,
  UIA_DataItemControlTypeId: 50029,
  UIA_DocumentControlTypeId: 50030,
  UIA_SplitButtonControlTypeId: 50031,
  UIA_PaneControlTypeId: 50033,
  UIA_HeaderControlTypeId: 50034,
  UIA_HeaderItemControlTypeId: 50035,
  UIA_TableControlTypeId: 50036,
  UIA_TitleBarControlTypeId: 50037,
  UIA_SeparatorControlTypeId: 50038,
};
