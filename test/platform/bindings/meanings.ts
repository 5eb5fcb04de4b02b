// What our names mean in the headers, where they are not the headers' own. Without a line here, NAME is looked up as
// it is, and GROUP.KEY as GROUP_KEY or as KEY.

const each = (group: string, meanings: Record<string, string> | string[]): Record<string, string> =>
  Object.fromEntries(Object.entries(meanings).map(([key, meaning]) => [`${group}.${key}`, meaning]));
const keys = (names: string): string[] => names.split(" ").map((name) => `VK_${name}`);
const offsets = (type: string, fields: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(fields).map(([ours, field]) => [ours, `offsetof(${type}, ${field})`]));
const room = (field: string): string => `sizeof(NOTIFYICONDATAW::${field}) - sizeof(WCHAR)`;
const button = (name: string) => ({
  code: `VK_${name[0]}BUTTON`,
  down: `MOUSEEVENTF_${name}DOWN`,
  up: `MOUSEEVENTF_${name}UP`,
});

/** Groups whose keys have another prefix in the headers. */
export const PREFIXES = { MOUSE: "MOUSEEVENTF" };

/** An expression in C++ for each constant. */
export const MEANINGS: Record<string, string> = {
  // Windows and messages
  ONLY_ORDER: "SWP_NOSIZE | SWP_NOMOVE | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS",
  "SWP.STILL": "SWP_NOSIZE | SWP_NOMOVE | SWP_NOACTIVATE",
  "WM.TRAY": "WM_APP + 1",
  PER_MONITOR_AWARE_V2: "DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2",
  ...each("CURSORS", { arrow: "IDC_ARROW", cross: "IDC_CROSS", hand: "IDC_HAND" }),
  ...each("PER_PIXEL_ALPHA", { op: "AC_SRC_OVER", flags: "0", alpha: "255", format: "AC_SRC_ALPHA" }),
  ...each("SM_VIRTUALSCREEN", {
    x: "SM_XVIRTUALSCREEN",
    y: "SM_YVIRTUALSCREEN",
    width: "SM_CXVIRTUALSCREEN",
    height: "SM_CYVIRTUALSCREEN",
  }),

  // The tray
  ...each("FULL_SCREEN_STATES", ["QUNS_BUSY", "QUNS_RUNNING_D3D_FULL_SCREEN", "QUNS_PRESENTATION_MODE"]),
  ...each("NIM", { add: "NIM_ADD", modify: "NIM_MODIFY", delete: "NIM_DELETE" }),
  ...each(
    "AT",
    offsets("NOTIFYICONDATAW", {
      window: "hWnd",
      flags: "uFlags",
      message: "uCallbackMessage",
      icon: "hIcon",
      tip: "szTip",
      info: "szInfo",
      title: "szInfoTitle",
      infoFlags: "dwInfoFlags",
    }),
  ),
  "AT.end": "sizeof(NOTIFYICONDATAW)",
  ...each("ROOM", { tip: room("szTip"), info: room("szInfo"), title: room("szInfoTitle") }),

  // Input
  ...each("KEY", { EXTENDED: "KEYEVENTF_EXTENDEDKEY", UP: "KEYEVENTF_KEYUP", UNICODE: "KEYEVENTF_UNICODE" }),
  ...each("BUTTONS.left", button("LEFT")),
  ...each("BUTTONS.right", button("RIGHT")),
  ...each("BUTTONS.middle", button("MIDDLE")),
  ...each("PRESS", { left: "WM_LBUTTONDOWN", right: "WM_RBUTTONDOWN", middle: "WM_MBUTTONDOWN" }),
  ...each("VK", { Enter: "VK_RETURN", Escape: "VK_ESCAPE", A: "'A'" }),
  ...each("NO_REAL_KEYS", keys("SHIFT CONTROL MENU PACKET")),
  ...each("ALT_AND_WINDOWS_KEYS", keys("LMENU RMENU LWIN RWIN")),
  ...each("EXTENDED", keys("PRIOR NEXT END HOME LEFT UP RIGHT DOWN INSERT DELETE LWIN RWIN APPS RCONTROL RMENU")),
  ...each("MODIFIERS.Control", keys("LCONTROL RCONTROL")),
  ...each("MODIFIERS.Alt", keys("LMENU RMENU")),
  ...each("MODIFIERS.Meta", keys("LWIN RWIN")),
  ...each("MODIFIERS.Shift", keys("LSHIFT RSHIFT")),
  ...each("NAMED", {
    Backspace: "VK_BACK",
    Tab: "VK_TAB",
    Enter: "VK_RETURN",
    Escape: "VK_ESCAPE",
    " ": "VK_SPACE",
    PageUp: "VK_PRIOR",
    PageDown: "VK_NEXT",
    End: "VK_END",
    Home: "VK_HOME",
    ArrowLeft: "VK_LEFT",
    ArrowUp: "VK_UP",
    ArrowRight: "VK_RIGHT",
    ArrowDown: "VK_DOWN",
    Insert: "VK_INSERT",
    Delete: "VK_DELETE",
    Meta: "VK_LWIN",
    ContextMenu: "VK_APPS",
    Shift: "VK_LSHIFT",
    Control: "VK_LCONTROL",
    Alt: "VK_LMENU",
    ...Object.fromEntries(Array.from({ length: 24 }, (_, at) => [`F${at + 1}`, `VK_F${at + 1}`])),
  }),
  EVENT_BYTES: "offsetof(MSLLHOOKSTRUCT, time)",
  ...each("EVENT_AT", offsets("KBDLLHOOKSTRUCT", { key: "vkCode", scan: "scanCode" })),
  ...each("EVENT_AT", offsets("MSLLHOOKSTRUCT", { x: "pt.x", y: "pt.y" })),
  "EVENT_AT.wheel": "offsetof(MSLLHOOKSTRUCT, mouseData) + sizeof(WORD)",

  // Processes
  "CREATE.EXTENDED_STARTUPINFO": "EXTENDED_STARTUPINFO_PRESENT",
  ATTRIBUTE_PSEUDOCONSOLE: "PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE",
  STARTUPINFO_BYTES: "sizeof(STARTUPINFOW)",
  STARTUPINFOEX_BYTES: "sizeof(STARTUPINFOEXW)",
  STARTUPINFO_FLAGS_AT: "offsetof(STARTUPINFOW, dwFlags)",
  "LIMITS.size": "sizeof(JOBOBJECT_EXTENDED_LIMIT_INFORMATION)",
  "LIMITS.flags": "offsetof(JOBOBJECT_EXTENDED_LIMIT_INFORMATION, BasicLimitInformation.LimitFlags)",
  PEB_PROCESS_PARAMETERS: "offsetof(PEB, ProcessParameters)",
  PARAMETERS_COMMAND_LINE: "offsetof(RTL_USER_PROCESS_PARAMETERS, CommandLine)",
  SID_FIRST_SUBAUTHORITY: "offsetof(SID, SubAuthority)",
  "UNICODE_STRING.size": "sizeof(UNICODE_STRING)",
  ...each("UNICODE_STRING", offsets("UNICODE_STRING", { Length: "Length", Buffer: "Buffer" })),
  FILETIME_BYTES: "sizeof(FILETIME)",
  HANDLE_BYTES: "sizeof(HANDLE)",
  UI_FORBIDDEN: "CRYPTPROTECT_UI_FORBIDDEN",

  // COM
  POINTER_BYTES: "sizeof(void *)",
  GUID_BYTES: "sizeof(GUID)",
  "VARIANT.size": "sizeof(VARIANT)",
  ...each("VARIANT", offsets("VARIANT", { vt: "n1.n2.vt", lVal: "n1.n2.n3.lVal" })),
};

/** A struct's name in the headers, and its fields', where they are not ours. A field that is `null` is padding. */
export const STRUCTS: Record<string, { name?: string; isStart?: boolean; fields?: Record<string, string | null> }> = {
  BLENDFUNCTION: {
    fields: { op: "BlendOp", flags: "BlendFlags", alpha: "SourceConstantAlpha", format: "AlphaFormat" },
  },
  DATA_BLOB: { fields: { size: "cbData", data: "pbData" } },
  INPUT: { fields: { "u.mi.extra": "mi.dwExtraInfo", "u.ki.extra": "ki.dwExtraInfo" } },
  PROCESS_INFORMATION: {
    fields: { process: "hProcess", thread: "hThread", pid: "dwProcessId", threadId: "dwThreadId" },
  },
  PROCESS_BASIC_INFORMATION: {
    fields: {
      exitStatus: "ExitStatus",
      peb: "PebBaseAddress",
      affinity: "AffinityMask",
      priority: "BasePriority",
      pid: "UniqueProcessId",
      parent: "InheritedFromUniqueProcessId",
    },
  },
  SESSION_INFO: {
    name: "WTSINFOEXW",
    isStart: true,
    fields: {
      level: "Level",
      gap: null,
      id: "Data.WTSInfoExLevel1.SessionId",
      state: "Data.WTSInfoExLevel1.SessionState",
      flags: "Data.WTSInfoExLevel1.SessionFlags",
    },
  },
};

/** Deskhand's own choices: times, limits, sizes on the screen and colours. */
export const OWN = new RegExp(
  `^(${[
    "\\w+_MS|(MAX|MOST|FEWEST)_\\w+|PATIENCE|ATTRIBUTE_LIST_BYTES",
    "ACCENT|PAPER_BGR|INK_BGR|BORDER|CARD|BITS_PER_PIXEL",
    "STEP|MANY|PAGE|PROBED_ROWS|MARGIN|LONG_VALUE",
  ].join("|")})(\\.|$)`,
);

/** What no header states, and where it comes from. */
export const UNSTATED: Record<string, string> = {
  HungWindowFromGhostWindow: "undocumented",
  KEEP_STATE: "bit 2 of the flags, in the documentation of ToUnicodeEx",
  KEY_DOWN: "the high bit, in the documentation of GetKeyboardState",
  UNASSIGNED_KEY: "unassigned, in the documentation of the virtual-key codes",
  SCREEN_READER_ID: "Chromium's",
  wine_get_version: "Wine's own, which Windows lacks",
};
